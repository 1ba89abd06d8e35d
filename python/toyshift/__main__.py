"""`python -m toyshift` runs the command, of which the package holds a copy."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from . import _core

if __name__ == "__main__":
    command = str(Path(_core.__file__).with_name("toyshift"))
    if sys.platform == "win32":
        sys.exit(subprocess.call([command, *sys.argv[1:]]))
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(command, [command, *sys.argv[1:]])
