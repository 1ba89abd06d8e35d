"""The command of another platform, which TOYSHIFT names, gives the bytes of the native one."""

import subprocess

import pytest

from support import ROOT, TOYSHIFT, output

NATIVE = ROOT / "build/toyshift"
FAMILIES = ["scatter", "pack", "fill", "haul", "rooms", "sparse", "corridor", "snake"]
PROOF = ["--certificate", "--format", "json"]
PLANS = [
    "--plan moves",
    "--plan paths",
    "--plan rounds",
    "--plan rounds --fewest-rounds",
    "--plan rounds --minimize time",
    "--plan rounds --deadline 9",
    "--plan tweezers",
    "--plan tweezers --minimize time",
    "--plan tweezers --minimize loss",
]


def native(*arguments, text=""):
    return subprocess.check_output([NATIVE, *map(str, arguments)], input=text, text=True)


def puzzles(size, count, rubble=0):
    options = ["--size", size, "--count", count, "--rubble", rubble]
    return "\n".join(native("generate", "--family", family, *options) for family in FAMILIES)


def assert_same(*arguments, text=""):
    theirs, ours = output(*arguments, text=text), native(*arguments, text=text)
    assert ours
    pairs = zip(theirs.split("\n"), ours.split("\n"), strict=True)
    assert [number for number, (a, b) in enumerate(pairs, 1) if a != b] == []


def test_it_is_another_build():
    assert TOYSHIFT.resolve() != NATIVE.resolve()


@pytest.mark.parametrize("family", FAMILIES)
def test_seeded_puzzles(family):
    assert_same("generate", "--family", family, "--size", "19x26", "--rubble", 10, "--count", 5)


@pytest.mark.parametrize("plan", PLANS)
def test_plans(plan):
    text = "\n".join([puzzles("7x12", 10), puzzles("13", 5, rubble=10), puzzles("33x40", 1)])
    assert_same("--batch", *plan.split(), *PROOF, text=text)


@pytest.mark.parametrize("aim", ["time", "loss"])
def test_near_ties_between_tweezer_plans(aim):
    """Times that are no binary fractions make the choice of a plan turn on the last bit."""
    lab = ["--transfer-time", "0.3", "--site-time", "0.1", "--lifetime", "0.001"]
    options = ["--batch", "--plan", "tweezers", "--minimize", aim, *lab]
    assert_same(*options, *PROOF, text=puzzles("6", 200))


@pytest.mark.parametrize("aim", ["moves", "time", "loss"])
@pytest.mark.parametrize("limit", ["--max-tones 6x3", "--min-spacing 2", "--site-time 0"])
def test_tweezer_plans_under_acceleration(aim, limit):
    lab = ["--hop-time", "142.6", "--site-loss", "0.0003", *limit.split()]
    options = ["--batch", "--plan", "tweezers", "--minimize", aim, *lab]
    assert_same(*options, *PROOF, text="\n".join([puzzles("6", 30), puzzles("24x30", 1)]))


@pytest.mark.parametrize("picture", ["svg", "html"])
def test_pictures(picture):
    assert_same("--format", picture, text=native("generate", "--family", "fill", "--size", 20))
