"""The playground's file, and the WebAssembly library inside it."""

import itertools
import shutil
import subprocess

import numpy as np
from page.playing import best_greedy_cost

from support import lacking, output, run

FAMILIES = ["contest", "scatter", "pack", "fill", "haul", "rooms", "sparse", "corridor", "snake"]
PLANS = [
    {"plan": "moves"},
    {"plan": "paths", "certificate": "1"},
    {"plan": "rounds"},
    {"plan": "rounds", "minimize": "time", "certificate": "1"},
    {"plan": "rounds", "deadline": "6"},
    {"plan": "tweezers", "max-tones": "3"},
    {"plan": "tweezers", "minimize": "time", "hop-time": "130.5"},
    {"plan": "tweezers", "minimize": "loss", "site-loss": "0.002"},
]
WRITE = """async ([text, options, format]) => {
    const {puzzle} = await app.fileEngine.ask({read: {sources: [sourceOf("puzzle", text)]}});
    const {file, error} = await app.fileEngine.ask({puzzle, options, format});
    return [puzzleText(puzzle), error || await file.text()];
}"""


def test_the_file_is_small(playground_file):
    assert playground_file.stat().st_size <= 400_000


def test_every_kind_of_plan_matches_the_native_bytes(playground):
    page = playground()
    for seed, (family, options) in enumerate(itertools.product(FAMILIES, PLANS)):
        size, rubble = ["9x14", "24", "17"][seed % 7 % 3], [0, 12][seed % 2]
        text = output(
            "generate", "--family", family, "--size", size, "--seed", seed, "--rubble", rubble
        )
        formats = ["text", "json", "html"]
        if "certificate" not in options:
            formats += [
                "svg",
                *{"rounds": ["mapf"], "tweezers": ["segments"]}.get(options["plan"], []),
            ]
        form = formats[(seed + seed // len(PLANS)) % len(formats)]
        flags = [f"--{name}" + f"={value}" * (value != "1") for name, value in options.items()]
        native = run(*flags, "--format", form, text=text)
        assert native.returncode == 0, native.stderr
        assert page.evaluate(WRITE, [text, options, form]) == [text, native.stdout], (seed, flags)


def test_any_small_puzzle_comes_back_from_its_link(playground):
    """Rows such as 10, 1 and 0 could pass for a size or a count."""
    page = playground()
    draw = np.random.default_rng(1)
    puzzles = [
        {"rows": rows, "cols": cols, "cells": draw.choice(flags, rows * cols).tolist()}
        for rows, cols in itertools.product([1, 2, 3, 11], repeat=2)
        for flags in [[0], [3], [8], [0, 8], *[[0, 1, 2, 3]] * 6, *[[0, 1, 2, 3, 4, 5, 8]] * 6]
    ]
    back = page.evaluate(
        """async (puzzles) => {
            const back = [];
            for (const {rows, cols, cells} of puzzles) {
                const read = parseLink(linkTo({rows, cols, cells: Uint8Array.from(cells)}, {}));
                const {puzzle, error} = await app.fileEngine.ask({read});
                back.push(error || [puzzle.rows, puzzle.cols, [...puzzle.cells]]);
            }
            return back;
        }""",
        puzzles,
    )
    assert back == [list(puzzle.values()) for puzzle in puzzles]


def test_greedy_matching_fails_in_the_hardest_grade_alone(playground):
    page = playground()
    deal = "async (deal) => puzzleText((await app.fileEngine.ask({deal})).puzzle)"
    for grade, (least, most) in enumerate([(4, 6), (9, 14), (14, 24)]):
        texts = {page.evaluate(deal, {"grade": grade, "seed": seed}) for seed in range(12)}
        assert len(texts) == 12
        for text in texts:
            fewest = int(output(text=text))
            assert least <= fewest <= most
            assert (best_greedy_cost(text) > fewest) == (grade == 2)


def test_it_opens_in_firefox(playground_file, tmp_path):
    """Playwright drives only its own Firefox, so a script is added that prints the first answer."""
    firefox = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("no Firefox")
    report = """<script>
        const fewest = document.getElementById("fewest");
        setInterval(() => fewest.textContent && dump(`\\nfewest ${fewest.textContent}\\n`), 50);
    </script>"""
    (tmp_path / "page.html").write_text(playground_file.read_text() + report)
    (tmp_path / "user.js").write_text(
        'user_pref("browser.dom.window.dump.enabled", true);\n'
        'user_pref("network.dns.disabled", true);\n'
        'user_pref("network.proxy.type", 0);\n'
        'user_pref("network.connectivity-service.enabled", false);\n'
    )
    address = (tmp_path / "page.html").as_uri() + "#start=1@0/000&target=0@1/000"
    command = [
        "timeout",
        "120",
        firefox,
        "--headless",
        "--no-remote",
        "--profile",
        tmp_path,
        address,
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        answer = next((line for line in process.stdout if line.startswith("fewest")), None)
        process.terminate()
    assert answer == "fewest 4\n"
