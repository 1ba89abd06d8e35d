"""Runs the code in the docs: every python block, and every console block against its output."""

import doctest
import os
import re
import shutil
import signal
import subprocess

import pytest

import toyshift

from support import ROOT, TOYSHIFT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
REJECTION = "malformed|illegal|incomplete|wrong-count|longer|slower|bad-certificate|wrong-answer"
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


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
def test_code_blocks(page, tmp_path, monkeypatch):
    for folder in ("examples", "contest"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "build").mkdir()
    (tmp_path / "build/toyshift").symlink_to(TOYSHIFT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{TOYSHIFT.parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for language, code in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            continue
        for session in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
            command, _, expected = session.partition("\n")
            check_command(command, expected)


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
    return anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)", page.read_text())
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_package_docstring():
    assert doctest.testmod(toyshift)[:2] == (0, 4)
