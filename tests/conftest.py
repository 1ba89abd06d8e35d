"""On a platform other than the machine's own, keeps only those tests of tests/command that can
differ there. Other folders run whole."""

from fnmatch import fnmatchcase

import pytest

EVERY_PLATFORM = "wine qemu i686"

# What can differ, where, and the tests of it as FILE::NAME, both without their test_.
DIFFERENCES = [
    (
        "the sizes of long and of pointers, and the vector kernels",
        EVERY_PLATFORM,
        [
            "outside_data::*",
            "promises::s*",
            "reading::limits",
            "usage::generated_*",
            "json::numbers_*",
            "robots::past_a_limit",
        ],
    ),
    (
        "floating point, and how the C library prints it",
        EVERY_PLATFORM,
        ["aims::the_la*", "aims::segments", "aims::a_heuristic_*", "pictures::the_readme_*"],
    ),
    ("threads", EVERY_PLATFORM, ["batch::jobs_do_not_*", "batch::a_bad_puzzle_*"]),
    ("whether char has a sign", "qemu", ["reading::encodings", "pictures::a_file_name_*"]),
    ("line ends and Ctrl-Z in files", "wine qemu", ["reading::example_files"]),
    (
        "paths, pipes and devices",
        "wine",
        [
            "batch::another_program_*",
            "output::the_extension_*",
            "output::an_error_*",
            "output::an_input_*",
            "output::a_full_disk",
            "output::a_closed_pipe_*",
            "pictures::show",
            "usage::the_contest_problem_*",
            "usage::each_file_*",
            "verify::a_page_*",
        ],
    ),
    ("the sizes of file offsets and limits", "i686", ["output::*"]),
    (
        "starting and measuring a process",
        "wine i686",
        [
            "judge::limits",
            "judge::reserved_*",
            "judge::arguments_*",
            "judge::a_missing_*",
            "judge::a_child_*",
            "judge::saving",
            "judge::the_suite_replaces_*",
        ],
    ),
]


def pytest_addoption(parser):
    parser.addoption("--emulator", choices=EVERY_PLATFORM.split(), help="what runs the command")


def name_of(item):
    return f"{item.path.stem.removeprefix('test_')}::{item.originalname.removeprefix('test_')}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    platform = config.getoption("emulator")
    if not platform:
        return
    names = set(map(name_of, items))
    files = {name.partition("::")[0] for name in names}
    wanted = {name_of(item) for item in items if item.path.parent.name != "command"}
    for pattern in (p for _, where, patterns in DIFFERENCES if platform in where for p in patterns):
        found = {name for name in names if fnmatchcase(name, pattern)}
        if not found and pattern.partition("::")[0] in files:
            raise pytest.UsageError(f"tests/conftest.py names no test with {pattern}")
        wanted |= found

    def is_kept(item):
        return name_of(item) in wanted and not item.get_closest_marker("release_build")

    config.hook.pytest_deselected(items=[item for item in items if not is_kept(item)])
    items[:] = filter(is_kept, items)
