"""When a puzzle that is typed at a terminal is finished."""

import pytest
from command.test_terminal import prompted


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("3/100/000/000//000/000/001/", 4),
        ("3/100/000/000/000/000/001/\x04", 4),
        ("3/100//001/", 2),
        ("1 0  0 0/0 0  0 0//0 0  0 0/0 0  0 1//", 4),
        ("1 0  0 0/0 0  0 1//\x04", 2),
    ],
    ids=["side", "side, no gap", "length", "wide space", "wide space, side by side"],
)
def test_rows_that_could_be_a_puzzle_but_may_go_on(text, answer):
    with prompted() as t:
        t.type_slowly(text.replace("/", "\n"))
        assert t.wait_for(r"\n(.*)\n")[1] == str(answer)
        assert t.child.wait(30) == 0
