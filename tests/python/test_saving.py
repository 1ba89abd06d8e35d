"""`save` treats files and descriptors as the command's -o does."""

import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

import toyshift

from support import linux_only

SOLUTION = toyshift.solve([[1, 0]], [[0, 1]])
PLAN = SOLUTION.render()
NOBODY = 65534


def program(code, **options):
    prelude = "import os, toyshift; solution = toyshift.solve([[1, 0]], [[0, 1]]); "
    return subprocess.run([sys.executable, "-c", prelude + code], text=True, timeout=120, **options)


@pytest.mark.parametrize(
    "name", ["/dev/fd/{}", pytest.param("/proc/self/fd/{}", marks=linux_only), "link"]
)
@pytest.mark.parametrize("mode", ["ab", "wb"])
def test_a_descriptor_is_written_where_it_stands(name, mode, tmp_path):
    with (tmp_path / "log").open(mode, buffering=0) as log:
        (tmp_path / "link").symlink_to(f"/dev/fd/{log.fileno()}")
        log.write(b"before\n")
        SOLUTION.save(tmp_path / name.format(log.fileno()))
        log.write(b"after\n")
    assert (tmp_path / "log").read_text() == f"before\n{PLAN}after\n"


@pytest.mark.parametrize("name", ["/dev/stdout", "log"])
def test_standard_output_goes_on_appending_in_order(name, tmp_path):
    (tmp_path / "log").write_text("old\n")
    with (tmp_path / "log").open("a") as log:
        code = f"print('before'); solution.save({name!r}); print('after')"
        program(code, stdout=log, cwd=tmp_path, check=True)
    assert (tmp_path / "log").read_text() == f"old\nbefore\n{PLAN}after\n"


@linux_only
def test_a_descriptor_of_another_process_is_appended_to(tmp_path):
    (tmp_path / "log").write_text("old\n")
    with (tmp_path / "log").open("a") as log:
        program(f"solution.save('/proc/{os.getpid()}/fd/{log.fileno()}')", check=True)
    assert (tmp_path / "log").read_text() == f"old\n{PLAN}"


def test_a_descriptor_for_reading_is_refused(tmp_path):
    (tmp_path / "input").write_text("kept")
    with (tmp_path / "input").open() as file, pytest.raises(OSError, match="/dev/fd/"):
        SOLUTION.save(f"/dev/fd/{file.fileno()}")
    assert (tmp_path / "input").read_text() == "kept"


def test_a_read_only_file_is_refused():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        file = Path(folder, "plan")
        file.write_text("kept")
        file.chmod(0o444)
        # Root may write anything, so the program first stops being root.
        code = f"os.getuid() or os.setuid({NOBODY}); solution.save('new'); solution.save('plan')"
        done = program(code, cwd=folder, stderr=subprocess.PIPE)
        assert "PermissionError: [Errno 13] Permission denied: 'plan'" in done.stderr
        assert (file.read_text(), sorted(os.listdir(folder))) == ("kept", ["new", "plan"])


def test_a_name_is_never_given_to_another_format(tmp_path):
    for source in SOLUTION, SOLUTION.plan():
        with pytest.raises(ValueError, match=r"does not write \.PNG files; use one of .*\.svg"):
            source.save(tmp_path / "plan.PNG")
        assert not list(tmp_path.iterdir())
    SOLUTION.save(tmp_path / "plan.png", format="text")
    SOLUTION.save(tmp_path / "plan.csv")
    assert (tmp_path / "plan.png").read_text() == PLAN
    assert (tmp_path / "plan.csv").read_text() == SOLUTION.render("segments")


def test_a_failure_to_write_names_the_file(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        SOLUTION.save(tmp_path / "absent" / "plan")
    assert caught.value.filename == str(tmp_path / "absent" / "plan")


@linux_only
def test_a_full_disk():
    with pytest.raises(OSError, match=r"No space left on device: '/dev/full'"):
        SOLUTION.plan().save("/dev/full")


def test_a_replaced_file_keeps_its_mode_and_owner(tmp_path):
    file = tmp_path / "plan"
    file.write_text("old")
    file.chmod(0o640)
    if os.getuid() == 0:
        os.chown(file, NOBODY, NOBODY - 1)
    old = file.stat()
    SOLUTION.save(file)
    new = file.stat()
    assert (new.st_mode, new.st_uid, new.st_gid) == (old.st_mode, old.st_uid, old.st_gid)
    assert file.read_text() == PLAN


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_a_free_threaded_python_stays_so():
    program("import sys; assert not sys._is_gil_enabled()", check=True)
