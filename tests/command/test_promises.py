"""What users build on. These lists may grow; nothing in them may change or go."""

import hashlib
import json
import re
import subprocess

import pytest

from support import ROOT, generate, linux_only, output

SAVED = ROOT / "tests" / "saved"
SYMBOLS = """fewest_moves generate kind_name next_step plan plan_summary read_next read_puzzle
    read_scenario reader_error reader_free reader_new set_option set_progress solve solver_error
    solver_free solver_new solver_result verify verify_text version write
    add_rubble check_options counter describe_format describe_option implied_kind plan_outline
    set_real_option step_start verify_to_page read_traps reader_set_symbols reader_warning
    kernels
    status_name search_depths makespan_bounds step_actions verify_proof
    reader_symbol reader_from_memory
    reset_options write_claim transport read_line draw_puzzle"""
FLAGS = """--start --target --map --scen --agents --batch --jobs --spare --method --plan
    --fewest-rounds --max-tones --certificate --show --format -o --stats --answer-only --family
    --size --seed --count --help --version
    --minimize --deadline --max-traps --transfer-time --site-time --transfer-loss --lifetime
    --traps --symbols --legal-only --rubble
    --no-following --time-limit --max-row-tones --max-col-tones --min-spacing --hop-time
    --site-loss --memory-limit --suite --completions
    --counts --files --cases"""


@linux_only
@pytest.mark.release_build
@pytest.mark.parametrize(
    ("library", "option"), [("libtoyshift.so.0", "-D"), ("libtoyshift.a", "-g")]
)
def test_exported_symbols(library, option):
    listing = subprocess.check_output(["nm", option, "--defined-only", ROOT / "build" / library])
    exported = re.findall(r"^\w+ \w (\S+)", listing.decode(), re.MULTILINE)
    assert sorted(exported) == sorted(f"toyshift_{name}" for name in SYMBOLS.split())


def test_flags():
    assert set(re.findall(r"^  (-\S+)", output("--help"), re.MULTILINE)) == set(FLAGS.split())


# A new function or flag takes a new version, so that pip and find_package can tell. Add a line.
INTERFACES = {"0.3.0": "d8603279cccebdab", "0.4.0": "a5904ac9e2e7803c"}


def test_a_version_has_one_interface():
    version = output("--version").split()[1]
    names = " ".join(sorted(SYMBOLS.split() + FLAGS.split()))
    assert hashlib.sha256(names.encode()).hexdigest()[:16] == INTERFACES[version]
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text()


@pytest.mark.release_build
def test_the_program_in_the_header(tmp_path):
    header = (ROOT / "include/toyshift.h").read_text()
    (tmp_path / "main.c").write_text("\n".join(re.findall(r"^ \*   (.*)", header, re.MULTILINE)))
    library = [f"-I{ROOT}/include", ROOT / "build/libtoyshift.a"]
    subprocess.run(["cc", "-Wall", "-Werror", "main.c", *library], cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "a.out"], text=True).strip()
    assert printed == "ok: 3 moves"
    assert f'prints "{printed}"' in header


def test_json_fields():
    options = ["--format", "json", "--plan", "tweezers", "--certificate"]
    answer = json.loads(output(*options, text="10#\n\n01#"))
    ((high, low, wall),) = answer.pop("certificate")
    assert (high - low, wall) == (1, None)
    assert answer == {
        "version": 1, "status": "optimal", "moves": 1, "rows": 1, "cols": 3, "kind": "tweezers",
        "plan": [{"rows": [0], "cols": [0], "to_rows": [0], "to_cols": [1]}],
        "toys": [[0, 0, 0, 1]],
    }  # fmt: skip
    assert json.loads(output(*options, text="11\n\n10")) == {
        "version": 1, "status": "impossible", "moves": -1, "rows": 1, "cols": 2,
        "reason": "the board has 2 toys but room for 1",
        "region": {"cell": [0, 0], "toys": 2, "needs": 1, "room": 1},
    }  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "step"),
    [("moves", [0, 0, 0, 1]), ("paths", [[0, 0], [0, 1]]), ("rounds", [[0, 0, 0, 1]])],
)
def test_json_steps(kind, step):
    assert json.loads(output("--format", "json", "--plan", kind, text="10\n\n01"))["plan"] == [step]


SAVED_AIMS = {
    "v2-deadline": "--deadline 3",
    "v2-legal-loss": "--minimize loss",
    "v2-missed": "--deadline 1",
    "v2-time": "--minimize time",
    "v3-legal-no-following": "--minimize time --no-following",
    "v3-time-limit": "--minimize time",
}


def test_saved_plans_still_verify():
    plans = list(SAVED.glob("v*"))
    assert len(plans) >= 23
    for plan in plans:
        aim = SAVED_AIMS.get(plan.stem, "").split()
        verdict = output("verify", *aim, SAVED / "puzzle.txt", plan).split()[0]
        assert verdict == ("legal" if "legal" in plan.name else "optimal")
        assert output("verify", "--legal-only", *aim, SAVED / "puzzle.txt", plan)


def test_seeds_keep_their_puzzles():
    families = [
        "contest",
        "scatter",
        "pack",
        "fill",
        "haul",
        "rooms",
        "sparse",
        "corridor",
        "snake",
    ]
    text = "".join(generate(family, "19x26", 2) for family in families)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "2c1e524b8a49a9f8"
