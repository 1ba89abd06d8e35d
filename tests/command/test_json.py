"""The JSON reader against Python's, on generated and mutated documents."""

import json
import random

import pytest

from support import run

PUZZLE = "100\n000\n\n000\n010\n"
PLAN = {"moves": 2, "kind": "moves", "plan": [[0, 0, 0, 1], [0, 1, 1, 1]]}
CHARACTERS = [
    '"',
    "\\",
    "/",
    "\n",
    "\0",
    "\x7f",
    "\u2019",
    "\u201d",
    "\u2028",
    "\uff5b",
    "\U0001f9f8",
]
PIECES = [
    *'{}[],:"\\ \t\n\r\f0123456789.eE+-ux', "true", "null", "\\u00e9", "\\ud800", "\u00a0",
    "\ufeff", "\uff0c", "\u200b", "\u201c", "NaN", "\x1a",
]  # fmt: skip


@pytest.fixture
def verdicts(tmp_path):
    def verify(document, count=1):
        (tmp_path / "puzzle.txt").write_text("\n".join([PUZZLE] * count))
        done = run("verify", "--batch", tmp_path / "puzzle.txt", "-", text=document)
        return [line.split()[0] for line in done.stdout.splitlines()]

    return verify


def any_value(draw, depth=0):
    text = "".join(draw.choices([*CHARACTERS, "a", "moves"], k=draw.randrange(4)))
    scalars = [None, True, False, text, draw.randrange(-9, 10**30), draw.gauss(0, 1) * 1e40, -0.0]
    items = [any_value(draw, depth + 1) for _ in range(draw.randrange(4) if depth < 3 else 0)]
    return draw.choice(
        [draw.choice(scalars), items, {f"{text}{i}": v for i, v in enumerate(items)}]
    )


def any_document(draw):
    fields = [*PLAN.items(), ("note", any_value(draw)), ("certificate", None)]
    draw.shuffle(fields)
    return json.dumps(
        dict(fields), ensure_ascii=draw.random() < 0.5, indent=draw.choice([None, 0, 2, "\t"])
    )


def test_valid_documents_are_read(verdicts):
    draw = random.Random(1)
    documents = [any_document(draw) for _ in range(500)]
    assert verdicts("\r\n".join(documents), 500) == 500 * ["optimal"]


def is_valid(document):
    def refuse(constant):
        raise ValueError(constant)

    try:
        return json.loads(document, parse_constant=refuse)
    except ValueError:
        return None


def test_mutated_documents_are_valid_exactly_when_python_says_so(verdicts):
    draw = random.Random(2)
    outcomes = []
    for _ in range(400):
        note = list(json.dumps(any_value(draw), ensure_ascii=False))
        for _ in range(draw.randint(1, 2)):
            place = draw.randrange(len(note) + 1)
            note[place : place + draw.randrange(2)] = draw.choices(PIECES, k=draw.randrange(2))
        document = f'{{"note": {"".join(note)}, {json.dumps(PLAN)[1:]}'
        outcomes.append("optimal" if is_valid(document) else "malformed")
        assert verdicts(document) == outcomes[-1:], document
    assert min(outcomes.count("optimal"), outcomes.count("malformed")) > 100


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        *((text, "optimal") for text in ["2.0", "2e0", "20e-1", "0.02E+2", "2." + "0" * 40]),
        *((text, "wrong-count") for text in ["2e1", "-0", "0e999", "9223372036854775807"]),
        *((text, "malformed") for text in ["2.5", "02", "+2", "2.", ".2e1", "2e", "\uff12", '"2"']),
        *(
            (text, "malformed")
            for text in ["2." + "0" * 40 + "1", "2e99", "2e-99999999999999999999"]
        ),
        ("null", "malformed"),
    ],
)
def test_numbers_count_by_their_value(verdicts, moves, verdict):
    assert verdicts(json.dumps(PLAN).replace(": 2", f": {moves}")) == [verdict]


GOOD = json.dumps(PLAN)


@pytest.mark.parametrize(
    ("document", "verdict"),
    [
        (GOOD.replace('"moves":', '"m\\u006fves":'), "optimal"),
        (GOOD.replace('"moves":', '"moves\\u0000":'), "malformed"),
        (GOOD.replace("{", '{"moves": 2, '), "malformed"),
        (GOOD.replace("]]", "],]"), "malformed"),
        (GOOD.replace("}", ",}"), "malformed"),
        (GOOD.replace('"kind": "moves", ', ""), "malformed"),
        ('{"plan": [[0, 0, 0, 1], [0, 1, 1, 1]], "kind": "paths", "moves": 2}', "malformed"),
        ('{"plan": [[[0, 0], [0, 1], [1, 1]]], "kind": "paths", "moves": 2}', "optimal"),
        ('{"plan": [[], [[0, 0, 0, 1]], [[0, 1, 1, 1]]], "kind": "rounds", "moves": 2}', "optimal"),
        ('{"x": 1 "certificate": [[5, 0, 0], [0, 0, 0]], ' + GOOD[1:], "malformed"),
        ('{"x": 1, "certificate": [[5, 0, 0], [0, 0, 0]], ' + GOOD[1:], "bad-certificate"),
        ('{"x": ' + "[" * 100_000 + "]" * 100_000 + ", " + GOOD[1:], "optimal"),
        ('{"version": 1, "deadline": "soon", ' + GOOD[1:], "malformed"),
        ('{"status": {"code": 200}, ' + GOOD[1:], "optimal"),
        ('{"status": "Impossible", ' + GOOD[1:], "malformed"),
        ('{"fewest_moves": -9223372036854775808, ' + GOOD[1:], "malformed"),
        ('{"region": {"cell": [0, 0]}, ' + GOOD[1:], "malformed"),
        (b'{"x": "\xe9", ' + GOOD[1:].encode(), "malformed"),
        (b'{"x": "\xc0\xaf\xed\xa0\x80", ' + GOOD[1:].encode(), "malformed"),
        (('{"x": "\U0001f9f8", ' + GOOD[1:]).encode("utf-16"), "optimal"),
        (GOOD.encode("utf-8-sig"), "optimal"),
        (GOOD + "\u00a0", "malformed"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_corners_of_the_grammar(verdicts, document, verdict):
    assert verdicts(document) == [verdict]
