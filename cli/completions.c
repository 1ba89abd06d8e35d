/* Scripts that complete commands, flags and their values in bash, zsh and fish. */
#include "commands.h"

#include <string.h>

/* Inside single quotes. A character of `special` gets a backslash before it. */
static void print_escaped(output *out, const char *text, const char *special) {
    for (; *text; text++)
        if (*text == '\'')
            print_output(out, "'\\''");
        else
            print_output(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static void print_choices(output *out, const flag_row *row) {
    for (const char *c = row->value && has_choices(row) ? row->value : ""; *c; c++)
        print_output(out, "%c", *c == '|' ? ' ' : *c);
}

static void print_command_names(output *out, int first, const char *separator) {
    for (int i = first; i < COMMAND_COUNT; i++)
        print_output(out, "%s%s", i > first ? separator : "", commands[i].name);
}

/* Steps `*index` through the rows of one command. */
static bool next_flag(int command_index, size_t *index, flag_row *row) {
    while (flag_at((*index)++, row))
        if (row->commands >> command_index & 1)
            return true;
    return false;
}

/* With no reply, bash falls back on the names of files. It parts --flag=value into three words. */
static void print_bash(output *out) {
    print_output(out, "_toyshift() {\n"
                      "    local word=$2 flag=$3 command=solve words= commands='");
    print_command_names(out, 0, " ");
    print_output(out,
                 "'\n"
                 "    COMPREPLY=()\n"
                 "    [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}\n"
                 "    [[ $word == = ]] && word=\n"
                 "    [[ \" ${COMP_WORDS[*]:1:COMP_CWORD-1} \" == *' -- '* ]] && return\n"
                 "    [[ $COMP_CWORD -gt 1 && \" $commands \" == *\" ${COMP_WORDS[1]} \"* ]] &&\n"
                 "        command=${COMP_WORDS[1]}\n"
                 "    case $command,$flag in\n"
                 "    solve,help) words=$commands ;;\n");
    flag_row row;
    for (int c = 0; c < COMMAND_COUNT; c++) {
        for (size_t i = 0; next_flag(c, &i, &row);) {
            if (!row.value)
                continue;
            print_output(out, "    %s,%s) words='", commands[c].name, spell_flag(&row).text);
            print_choices(out, &row);
            print_output(out, "' ;;\n");
        }
        print_output(out, "    %s,*) [[ $word == -* ]] && words='", commands[c].name);
        for (size_t i = 0; next_flag(c, &i, &row);)
            print_output(out, " %s", spell_flag(&row).text);
        print_output(out, "' ;;\n");
    }
    print_output(out, "    esac\n"
                      "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
                      "    [[ $COMP_CWORD == 1 && $word != -* ]] || return 0\n"
                      "    COMPREPLY=($(compgen -W \"$commands help\" -- \"$word\"))\n"
                      "    [[ $COMPREPLY ]] || return 0\n"
                      "    while IFS= read -r word; do COMPREPLY+=(\"$word\"); done \\\n"
                      "        < <(compgen -f -- \"$word\")\n"
                      "}\n"
                      "complete -o default -o filenames -F _toyshift toyshift\n");
}

static void print_zsh_flag(output *out, const flag_row *row) {
    print_output(out, "    '%s%s[", spell_flag(row).text, row->value && row->name[1] ? "=" : "");
    print_escaped(out, row->help, "[]:\\");
    print_output(out, "]");
    if (has_choices(row)) {
        print_output(out, ":%s:(", row->name);
        print_choices(out, row);
        print_output(out, ")");
    } else if (row->value) {
        print_output(out, ":%s:%s", row->value, takes_path(row) ? "_files" : " ");
    }
    print_output(out, "' \\\n");
}

static void print_zsh(output *out) {
    print_output(out, "#compdef toyshift\n"
                      "local command=solve\n"
                      "local -a commands=(\n");
    for (int c = 0; c < COMMAND_COUNT; c++)
        print_output(out, "  '%s:%s'\n", commands[c].name, commands[c].summary);
    print_output(out, ")\n"
                      "if [[ $CURRENT == 2 && $PREFIX != -* ]]; then\n"
                      "  _describe command commands\n"
                      "  _files\n"
                      "  return 0\n"
                      "elif [[ $words[2] == help ]]; then\n"
                      "  _describe command commands\n"
                      "  return\n"
                      "elif [[ $words[2] == (");
    print_command_names(out, 0, "|");
    print_output(out, ") ]]; then\n"
                      "  command=$words[2]\n"
                      "  shift words\n"
                      "  (( CURRENT-- ))\n"
                      "fi\n"
                      "case $command in\n");
    flag_row row;
    for (int c = 0; c < COMMAND_COUNT; c++) {
        print_output(out, "%s)\n  _arguments -S \\\n", commands[c].name);
        for (size_t i = 0; next_flag(c, &i, &row);)
            print_zsh_flag(out, &row);
        print_output(out, "    '*:file:_files' ;;\n");
    }
    print_output(out, "esac\n");
}

static void print_fish(output *out) {
    flag_row row;
    for (int c = 0; c < COMMAND_COUNT; c++) {
        print_output(out,
                     "complete -c toyshift -n '__fish_is_first_arg; or "
                     "__fish_seen_subcommand_from help' -a %s -d '%s'\n",
                     commands[c].name, commands[c].summary);
        for (size_t i = 0; next_flag(c, &i, &row);) {
            /* Solving needs no word, so it is whatever no other command is. */
            print_output(out, "complete -c toyshift -n '%s__fish_seen_subcommand_from %s",
                         c == 0 ? "not " : "", c == 0 ? "" : commands[c].name);
            print_command_names(out, c == 0 ? 1 : COMMAND_COUNT, " ");
            print_output(out, "' -%c %s%s -a '", row.name[1] ? 'l' : 's', row.name,
                         !row.value         ? ""
                         : takes_path(&row) ? " -r"
                                            : " -x");
            print_choices(out, &row);
            print_output(out, "' -d '");
            print_escaped(out, row.help, "\\");
            print_output(out, "'\n");
        }
    }
}

void print_completions(const options *o, output *out) {
    static void (*const printers[])(output *) = {print_bash, print_zsh, print_fish};
    printers[o->number[OPT_COMPLETIONS]](out);
}
