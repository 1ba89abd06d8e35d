"""Runs the code in the docs.

Every python block must run. Every console block must print what it shows. Every c block that has a
main() must compile, and print the text block that follows it.
"""

import doctest
import os
import re
import shlex
import shutil
import signal
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

import toyshift

from support import ROOT, TOYSHIFT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
REJECTION = (
    "malformed|illegal|incomplete|wrong-count|longer|slower|wrong-aim|bad-certificate"
    "|wrong-answer|compile-error"
)
CLOSED_PIPE = 128 + signal.SIGPIPE


def exit_code_for(shown):
    """The exit code that a reader would expect from the output that a page shows."""
    if re.search(r"^toyshift: (?!.*\b(impossible|warning):)", shown, re.MULTILINE):
        return 2
    return 1 if re.search(rf"^({REJECTION})\b", shown, re.MULTILINE) else 0


def check_command(command, shown):
    """Every part of a pipeline counts, though one may be cut off by the next, as by `head`."""
    script = f'{command}\necho -n "\n${{PIPESTATUS[*]}}"'
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL}
    done = subprocess.run(["bash", "-c", script], **merged, text=True, timeout=120)
    printed, _, codes = done.stdout.rpartition("\n")
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
    worst = max(code for code in map(int, codes.split()) if code != CLOSED_PIPE)
    assert worst == exit_code_for(shown), f"{command} exits with {codes}"


@pytest.mark.parametrize("command", ["false", "false | cat", "true | false"])
def test_a_silent_failure_is_seen(command):
    with pytest.raises(AssertionError, match="exits with"):
        check_command(command, "")


def check_program(code, shown):
    """Builds and runs a program in the current folder, as a user of the library would."""
    Path("program.c").write_text(code)
    compiler = shlex.split(os.environ.get("CC", "cc"))
    flags = ["-std=c11", "-Wall", "-Werror", "-I", ROOT / "include"]
    library = TOYSHIFT.with_name("libtoyshift.a")
    subprocess.run([*compiler, *flags, "program.c", library, "-o", "program"], check=True)
    check_command("./program", shown)


def check_page(text, name):
    names = {}
    blocks = BLOCK.findall(text)
    for (language, code), (next_language, shown) in pairwise([*blocks, ("", "")]):
        if language == "python":
            exec(compile(code, name, "exec"), names)
        elif language == "console":
            for session in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
                command, _, expected = session.partition("\n")
                check_command(command, expected)
        elif language == "c" and re.search(r"\bmain\(", code):
            assert next_language == "text", "a program needs a text block with its output"
            check_program(code, shown)


def test_a_program_must_print_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "#include <stdio.h>\n#include <toyshift.h>\n"
    code += "int main(void) { puts(toyshift_kind_name(TOYSHIFT_PATHS)); }\n"
    check_page(f"```c\n{code}```\nIt prints:\n```text\npaths\n```\n", "page")
    for after in "```text\nrounds\n```\n", "":
        with pytest.raises(AssertionError):
            check_page(f"```c\n{code}```\n{after}", "page")


@pytest.mark.parametrize(
    "page",
    [
        page
        for page in PAGES
        if re.search(r"^```(python|console|c)$", page.read_text(), re.MULTILINE)
    ],
    ids=lambda page: page.name,
)
def test_code_blocks(page, tmp_path, monkeypatch):
    for folder in ("examples", "contest"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "build").mkdir()
    (tmp_path / "build/toyshift").symlink_to(TOYSHIFT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{TOYSHIFT.parent}{os.pathsep}{os.environ['PATH']}")
    check_page(page.read_text(), page.name)


def test_the_readme_asks_only_for_what_a_fresh_clone_has():
    text = (ROOT / "README.md").read_text()
    assert text.index("make run") < text.index("$ build/toyshift")
    assert text.index("export PATH") < text.index("$ toyshift")
    targets = re.findall(r"^([a-z -]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    asked = re.findall(r"(?:^|`)make ([a-z]+)", text, re.MULTILINE)
    assert set(asked) <= set(" ".join(targets).split())


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    path = page.parent / name if name else page
    if not path.exists() or not anchor:
        return path.exists()
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    # As on GitHub, an anchor drops its heading's punctuation.
    return anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)", page.read_text())
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_package_docstring():
    assert doctest.testmod(toyshift)[:2] == (0, 4)
