"""-o, failed writes, signals and progress."""

import os
import pty
import resource
import select
import shutil
import signal
import subprocess
import time

import pytest

from support import SAMPLE, TOYSHIFT, generate, linux_only, output, refusal, run

ENDLESS = ["--plan", "moves"]


@pytest.fixture(scope="module")
def corridor(tmp_path_factory):
    """A puzzle whose plan has ten billion moves."""
    path = tmp_path_factory.mktemp("corridor") / "corridor.txt"
    path.write_text(generate("corridor", "1x200000"))
    return path


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_text("old")
    return path


def assert_untouched(old):
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.txt", "4"), ("a.JSON", "{"), ("a.svg", "<svg"), ("a.html", "<!DOC"), ("a.mapf", "0:")],
)
def test_the_extension_sets_the_format(tmp_path, name, start):
    assert output(SAMPLE, "-o", tmp_path / name) == ""
    assert (tmp_path / name).read_text().startswith(start)


def test_replacing_keeps_the_mode_and_follows_links(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    output(SAMPLE, "-o", link)
    assert (old.read_text(), old.stat().st_mode & 0o777, link.is_symlink()) == ("4\n", 0o640, True)


as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
NOBODY = 65534


@as_root
def test_replacing_keeps_the_owner(old):
    os.chown(old, NOBODY, NOBODY - 1)
    output(SAMPLE, "-o", old)
    assert (old.read_text(), old.stat().st_uid, old.stat().st_gid) == ("4\n", NOBODY, NOBODY - 1)


def replace_without_privilege(old):
    """The command is copied, since that user may not be able to reach the build."""
    old.parent.chmod(0o777)
    copy = shutil.copy(TOYSHIFT, old.parent)
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    command = [f"./{TOYSHIFT.name}", "-o", old.name]
    done = subprocess.run(command, input=b"1\n\n1", capture_output=True, cwd=old.parent, **user)
    os.unlink(copy)
    return done.returncode, done.stderr.decode()


@pytest.mark.release_build
def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    assert replace_without_privilege(old) == (3, "toyshift: old.txt: Permission denied\n")
    assert_untouched(old)


@as_root
@pytest.mark.release_build
def test_a_groups_rights_do_not_pass_to_another(old):
    os.chown(old, NOBODY, 0)
    old.chmod(0o660)
    assert replace_without_privilege(old) == (0, "")
    assert (old.stat().st_gid, old.stat().st_mode & 0o777) == (NOBODY, 0o600)


@pytest.mark.parametrize(
    "script",
    [
        "toyshift -o /dev/fd/3 3>>old.txt",
        "toyshift -o /dev/stderr 2>>old.txt",
        "toyshift -o /dev/stdout >>old.txt",
        pytest.param("toyshift -o /proc/self/fd/3 3>>old.txt", marks=linux_only),
        pytest.param("exec 3>>old.txt; (exec 3>&-; toyshift -o /proc/$$/fd/3)", marks=linux_only),
        "ln -s /dev/fd/3 link; toyshift -o link 3>>old.txt",
        "{ printf old >&3; toyshift -o /dev/fd/3; } 3>old.txt",
    ],
)
def test_a_descriptor_is_written_on_from_where_it_is(old, script):
    command = ["sh", "-c", script.replace("toyshift", f"{TOYSHIFT} {SAMPLE}") + " && :"]
    subprocess.run(command, cwd=old.parent, check=True)
    assert old.read_text() == "old4\n"


@pytest.mark.parametrize("redirection", ["3<old.txt", "3>&-"])
def test_a_descriptor_that_cannot_be_written(old, redirection):
    command = f"{TOYSHIFT} {SAMPLE} -o /dev/fd/3 {redirection}"
    assert subprocess.run(command, shell=True, cwd=old.parent, capture_output=True).returncode == 3
    assert_untouched(old)


def test_a_number_is_an_ordinary_name_elsewhere(tmp_path):
    assert output(SAMPLE, "-o", "1", cwd=tmp_path) == ""
    assert (tmp_path / "1").read_text() == "4\n"


def test_a_link_may_lead_to_a_new_file(tmp_path):
    (tmp_path / "link").symlink_to("new")
    output(SAMPLE, "-o", tmp_path / "link")
    assert (tmp_path / "new").read_text() == "4\n"


def test_an_error_leaves_the_old_file(old):
    refusal("--batch", "-o", old, text="10\n\n01\n\n1x")
    assert_untouched(old)


def test_an_input_is_never_replaced(old):
    for arguments in ([old], ["--start", SAMPLE, "--target", old]):
        assert "would replace an input" in refusal(*arguments, "-o", f"{old.parent}/./old.txt")
    with old.open() as file:
        assert (
            subprocess.run([TOYSHIFT, "-o", old], stdin=file, capture_output=True).returncode == 2
        )
    assert_untouched(old)


def test_devices_and_pipes_are_written_in_place(tmp_path):
    assert output(SAMPLE, "-o", "/dev/stdout") == "4\n"
    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen([TOYSHIFT, SAMPLE, "-o", tmp_path / "pipe"]):
        assert (tmp_path / "pipe").read_text() == "4\n"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize(
    "arguments",
    [[SAMPLE], ["--batch", SAMPLE], ["generate"], ["--help"], ["verify", SAMPLE, SAMPLE]],
)
def test_a_full_disk(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [TOYSHIFT, *arguments], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (3, "toyshift: <stdout>: No space left on device\n")


def test_a_write_that_fails_halfway_leaves_the_old_file(old, corridor):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = run(corridor, *ENDLESS, "-o", old, preexec_fn=limit)
    assert (done.returncode, done.stderr) == (3, f"toyshift: {old}: File too large\n")
    assert_untouched(old)


@linux_only
@pytest.mark.release_build
def test_running_out_of_memory():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (60 << 20, 60 << 20))

    done = run(text=generate("corridor", 2000), preexec_fn=limit)
    assert (done.returncode, done.stdout) == (3, "")
    assert "out of memory" in done.stderr


@pytest.mark.parametrize("pipe_signal", [True, False])
@pytest.mark.parametrize("options", [[], ["--batch"]])
def test_a_closed_pipe_ends_quietly(corridor, pipe_signal, options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [TOYSHIFT, corridor, *ENDLESS, *options]
    with subprocess.Popen(command, **pipes, restore_signals=pipe_signal) as child:
        assert child.stdout.readline() == b"10000000000\n"
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_the_old_file(old, corridor, number):
    command = [TOYSHIFT, corridor, *ENDLESS, "-o", old]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as child:
        while child.poll() is None and len(list(old.parent.iterdir())) < 2:
            time.sleep(0.01)
        child.send_signal(number)
    assert child.returncode == -number
    assert_untouched(old)


def test_progress_shows_on_a_terminal_and_not_in_a_pipe(corridor):
    ours, theirs = pty.openpty()
    command = [TOYSHIFT, corridor, *ENDLESS, "-o", os.devnull]
    piped = subprocess.Popen(command, stderr=subprocess.PIPE)
    watched = subprocess.Popen(command, stderr=theirs)
    try:
        shown = b""
        while shown.count(b"toyshift: planning") < 5:
            assert select.select([ours], [], [], 30)[0], "no progress came"
            shown += os.read(ours, 1000)
    finally:
        piped.kill()
        watched.kill()
        watched.wait()
    assert piped.communicate()[1] == b""
