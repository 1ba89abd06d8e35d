"""Earlier releases, built from the repository's history, to be measured in the same run."""

import subprocess
from pathlib import Path

from .tools import PROGRAMS, ROOT


def built(commit: str) -> Path:
    """The path of that commit's command. Its sources are in the folder above the command's."""
    sources = PROGRAMS / f"release-{commit}"
    command = sources / "build" / "toyshift"
    if not command.exists():
        archive = subprocess.run(
            ["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=False
        )
        if archive.returncode:
            raise RuntimeError(f"the benchmark needs a clone whose history has {commit}")
        sources.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=sources, check=True)
        subprocess.run(["make"], cwd=sources, stdout=subprocess.DEVNULL, check=True)
    return command
