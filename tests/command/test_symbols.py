"""--symbols, and the mask of --traps."""

import pytest

from support import output, refusal, run

PLAIN = "1#01/0000//0#1?/0100"


def whole(*arguments, text):
    data = text.replace("/", "\n") if isinstance(text, str) else text
    return output("--plan", "moves", "--format", "json", *arguments, text=data)


def drawn(tokens, separator=""):
    meaning = dict(zip("10#?", tokens, strict=True))
    return "/".join(separator.join(meaning[c] for c in row) for row in PLAIN.split("/"))


@pytest.mark.parametrize(
    ("tokens", "separator"),
    [
        *((tokens, separator) for tokens in ("X-W*", "#.1%", "01@?", "2345") for separator in " ,"),
        *((tokens, "") for tokens in ("X-W*", "#.1%", "01@?", "2345", "*=~_", "●○■◐", "有无墙随")),
        (["🔴", "⬜\ufe0f", "🧱", "❓"], ""),
        (["255", "0", "-1", "128"], ","),
        (["10", "00", "11", "01"], " "),
        (["atom", "none", "wall", "any"], "\t"),
    ],
)
def test_any_tokens(tokens, separator):
    symbols = "toy={},empty={},wall={},either={}".format(*tokens)
    text = drawn(tokens, separator)
    expected = whole(text=PLAIN)
    assert whole("--symbols", symbols, text=text) == expected
    assert whole("--symbols", symbols, text=text.replace("/", "\r\n").encode("utf-16")) == expected
    titled = "Start:/2 4/" + text.replace("//", "/Target:/")
    assert whole("--symbols", symbols, "--batch", text=f"{titled}//{titled}") == 2 * expected


@pytest.mark.parametrize(
    ("symbols", "text"),
    [
        ("toy=a,toy=b", "a#0b/0000//0#a?/0100"),
        ("toy=255", "255.0 # 0 2.550000000000000000e+02/0 0 0 0//0 # 255 ?/0 255. 0 0"),
        ("toy=S", "Sample Input/S#0S/0000//0#S?/0S00"),
        ("toy=X", "X#.X  .#X?/....  .X.."),
        (" Toy = X ", "['X#.X', '....']/['.#X?', '.X..']"),
        ("toy=m,target=H,toy=f,either=f", "m#Hf/.H.."),
    ],
)
def test_forms(symbols, text):
    assert whole("--symbols", symbols, text=text) == whole(text=PLAIN)


def test_one_board_holds_the_puzzle():
    sokoban = "toy=$,target=.,toy=*,target=*,empty=-"
    assert whole("--symbols", sokoban, text="$*-.") == whole(text="1100//0101")
    assert output("--symbols", "target=2", text="2x2\n1 0\n0 2") == "2\n"
    text = "2 2\n.m\nH.\n1 3\nm.H\n2 2\nmH\nHm\n0 0\n"
    assert output("--symbols", "toy=m,target=H", "--batch", text=text) == "2\n2\n2\n"


@pytest.mark.parametrize(
    ("symbols", "text", "plain"),
    [
        ("", "C.P", "100//00?"),
        ("", "C./../../.P", "10/00/00/00//00/00/00/0?"),
        ("", "C.//..//..//.P", "10/00/00/00//00/00/00/0?"),
        ("", "4 2/C./../C./PP", "10/00/10/00//00/00/00/??"),
        ("", "CP/../C./.P", "10/00/10/00//0?/00/00/0?"),
        (",toy=B,either=B", "BC.P", "1100//?00?"),
        ("", "2 2/C./../../.P", "10/00//00/0?"),
        ("", "C./..//../.P", "10/00//00/0?"),
        ("", "C.//.P", "10//0?"),
        ("", "C./../../.C", "10/00//00/01"),
        ("", "C.  ../..  .P", "10/00//00/0?"),
    ],
)
def test_either_with_no_target(symbols, text, plain):
    options = ["--symbols", "toy=C,either=P" + symbols]
    assert whole(*options, text=text) == whole(text=plain)
    assert run(*options, text=text.replace("/", "\n")).stderr == ""


def test_square_halves_that_could_be_one_board_need_a_size():
    options, rows = ["--symbols", "toy=C,either=P"], "CC\n..\n..\nCP"
    assert "could be one board with the whole puzzle" in refusal(*options, text=rows)
    assert output(*options, text="2 2\n" + rows) == "2\n"
    assert output(*options, text="4 2\n" + rows) == "-1\n"


@pytest.mark.parametrize("symbols", ["toy=False,empty=True", "toy=0.0,empty=1.0", "toy=0,empty=1"])
@pytest.mark.parametrize(
    "text", ["011//110", "FALSE,TRUE,TRUE//true,true,false", "0. 1. 1.//1 1 0"]
)
def test_a_named_value_matches_in_any_spelling(symbols, text):
    assert whole("--symbols", symbols, text=text) == whole(text="100//001")


@pytest.mark.parametrize(
    ("text", "plain"), [("m H/H m", "10/01//01/10"), ("m .   H", "100//001"), ("m,  H", "10//01")]
)
def test_spaces_that_cannot_be_floor(text, plain):
    assert whole("--symbols", "toy=m,target=H", text=text) == whole(text=plain)


def test_both_files_use_the_symbols(tmp_path):
    (tmp_path / "t").write_text("..X")
    files = ["--start", "-", "--target", tmp_path / "t"]
    assert output(*files, "--symbols", "toy=X", text="X..") == "2\n"
    assert "no file of targets" in refusal(*files, "--symbols", "target=X", text="1..")


def test_naming_the_wall_settles_a_puzzle_with_no_toys():
    assert output("--symbols", "wall=#", text="#.\n\n..") == "0\n"


@pytest.mark.parametrize(
    ("symbols", "text", "cause"),
    [
        ("toy", "", "is not NAME=TOKEN"),
        ("piece=X", "", "'piece=X' in the symbols is not NAME=TOKEN"),
        ("toy=X,", "", "is not NAME=TOKEN"),
        ("empty= ", "", "has no token"),
        ("toy=[", "", "a bracket"),
        ("toy=X,wall=X", "", "two meanings"),
        ("toy=X,empty=X", "", "two meanings"),
        ("toy=255,wall=255.0", "", "two meanings"),
        ("toy=True,wall=1", "", "two meanings"),
        ("toy=C,either=P", "CP//.C", "belongs in the target only"),
        ("toy=C,either=P", "C..P/****", "'****' is as wide as the board"),
        ("toy=m,target=H", "m  H", "spaces could stand for some"),
        ("toy=m,target=H", "m H/  m H", "spaces could stand for some"),
        ("toy=m,target=H", "mH/ mH", "spaces could stand for some"),
        ("toy=m,either=H", "m   H", "spaces could stand for some"),
        ("toy=m,target=H", "#####/#  m H #/#####", "no empty cell"),
        ("toy=" + 33 * "X", "", "limit of 32 characters"),
        (",".join(f"toy=a{i}" for i in range(33)), "", "limit of 32 tokens"),
        (f"toy={''.join(map(chr, range(0x4E00, 0x4E20)))},wall=●", "", "outside ASCII"),
        ("toy=●", "●○/○●", ":1:2: a character outside ASCII is not a cell"),
        ("toy=X", "XY//YX", ":1:2: 'Y' is not a cell"),
        ("toy=m,target=H", "mWWW/...H", "'mWWW' is as wide as the board"),
        ("toy=m,target=H", "m..H/****", "'****' is as wide as the board"),
        ("toy=m,target=H", "W m W/. m H", "'W m W' is as wide as the board"),
        ("toy=m,target=H", "mH//Hm", "there are 2 boards, not 1"),
        ("target=2", "2 2/1 0/0 2", "a row, or the size of the rows below it"),
        ("toy=255", "255,254//0,255", "'254' is not a cell"),
    ],
)
def test_refusals(symbols, text, cause):
    assert cause in refusal("--symbols", symbols, text=text.replace("/", "\n"))


@pytest.mark.parametrize("text", ["X.\n\n.X", "0.5,0\n\n0,0.5", "AB\n\nBA", "255,0\n\n0,255"])
def test_an_unknown_symbol_names_the_option(text):
    assert "--symbols" in refusal(text=text)
    assert "--symbols" in refusal("--batch", text=text)


@pytest.mark.parametrize("text", ["2,0,2\n\n0,2,2", "020\n\n011", "0 1.2e+01 0\n\n6 0 6"])
def test_several_toys_in_a_cell_name_the_option(text):
    assert "--counts" in refusal(text=text)


@pytest.mark.parametrize(
    "text", ['{"name": "shots"}', '{\n"size": {"rows": 4}\n}', "a: some text\norigin: [0.5, 1]"]
)
@pytest.mark.parametrize("options", [[], ["--batch"]])
def test_other_text_gets_no_advice(text, options):
    message = refusal(*options, text=text)
    assert "does not look like a board" in message
    assert "--symbols" not in message


@pytest.fixture
def traps(tmp_path):
    def write(text):
        (tmp_path / "mask").write_text(text)
        return ["--traps", tmp_path / "mask"]

    return write


def test_a_cell_with_no_trap_ends_empty(traps):
    assert output(*traps("101"), "--spare", text="100\n\n0??") == "0\n"
    assert output(*traps("101"), text="100\n\n0??") == "2\n"
    assert output(*traps("101"), "--symbols", "toy=0,empty=1", text="011\n\n1??") == "2\n"


def test_a_full_mask_may_have_a_blank_row_above_it(traps):
    assert output(*traps("Mask,,\n,,\n1,1,1"), text="100\n\n001") == "2\n"
    assert "the traps in" in refusal(*traps(",,\n1,1,1"), text="000\n100\n\n000\n001")


def test_one_mask_is_read_once_for_all(tmp_path):
    (tmp_path / "p").write_text(3000 * "100\n\n0??\n\n")
    files = 2 * [tmp_path / "p"]
    assert output("--traps", "-", "--batch", *files, text="1 0 1") == 6000 * "2\n"


@pytest.mark.parametrize(
    ("mask", "cause"),
    [
        ("11\n11", "<stdin>: the boards are 1x3, but the traps in"),
        ("011", "mask has no trap (row 0, column 0, counting from 0)"),
        ("110", "the target wants a toy where"),
        ("1#1", "mask:1:2: a mask has only 1 for a trap and 0 for none"),
        ("0x1", "mask:1:2: 'x' is not a cell: expected 0, 1, ., #, @ or ?\n"),
        ("", "mask: there is no board"),
        ("101\nAnd\n101", "there is more than one board\n"),
    ],
)
def test_bad_masks(traps, mask, cause):
    assert cause in refusal(*traps(mask), text="100\n\n001")


def test_a_batch_stops_at_a_toy_off_the_traps(traps):
    done = run(*traps("101"), "--batch", text="100\n\n001\n\n010\n\n001\n")
    assert (done.returncode, done.stdout) == (2, "2\n")
    assert "puzzle 2: a toy stands where" in done.stderr
    assert "absent: No such file" in refusal("--traps", "absent", text="1\n\n1")
