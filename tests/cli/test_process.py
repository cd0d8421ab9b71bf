"""Real processes: their streams, their memory, their signals and their imports."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses sh, ulimit and /proc")

ARIANE = f"'{sys.executable}' -m ariane"


@pytest.fixture(autouse=True)
def _as_a_user_has_it(monkeypatch):
    for variable in ("PYTHONUNBUFFERED", "ARIANE_DEBUG"):
        monkeypatch.delenv(variable, raising=False)


def shell(line):
    line = "set -o pipefail; " + line.replace("ariane", ARIANE)
    ran = subprocess.run(["bash", "-c", line], input=b"", capture_output=True, timeout=200)
    return ran.returncode, ran.stdout.decode("latin-1"), ran.stderr.decode("latin-1")


@pytest.mark.parametrize(
    ("line", "status", "out", "err"),
    [
        ("ariane rooks 12 --all --json | head -c 5", 141, '{"sol', ""),
        ("ariane queens 30 --count >&-", 4, "", "ariane: standard output: it is closed\n"),
        (
            "ariane queens 30 --count >/dev/full",
            4,
            "",
            "ariane: standard output: No space left on device\n",
        ),
        ("PYTHONOPTIMIZE=2 ariane magic square 3 --count", 0, "8\n", ""),
        ("ariane sat - <&-", 2, "", "ariane: standard input: cannot read it: it is closed\n"),
        ("ariane queens 8 --count --stats <&- 2>&-", 0, "92\n", ""),
        ("ariane queens 8 --count --stats 2>/dev/full", 0, "92\n", ""),
        (
            "ariane queens 4 --tree a.txt >a.txt",
            2,
            "",
            "ariane: a.txt: the command already uses this file, which would be lost\n",
        ),
        (
            "LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0 "
            "ariane graph path roads.csv --from Paris --to Orléans",
            0,
            "0  Paris\n1  Orl\\xe9ans   +130\ncost: 130 (optimal)\n",
            "",
        ),
    ],
)
def test_streams(line, status, out, err):
    assert shell(line) == (status, out, err)


def test_a_disk_that_fills_up_leaves_the_old_file(folder):
    before = sorted(folder.iterdir()), Path("formula.cnf").read_text()
    ending = shell("ulimit -f 1; ariane sat generate pigeons 9 -o formula.cnf")
    assert ending == (4, "", "ariane: formula.cnf: File too large\n")
    assert (sorted(folder.iterdir()), Path("formula.cnf").read_text()) == before


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan reserves terabytes")
@pytest.mark.parametrize(
    ("room", "line"),
    [
        (16, "queens 1000000"),
        (20, "queens 13 --all --method naive --tree a.json --tree-limit 9999999"),
        (24, "queens 13 --all --method naive --tree a.json --tree-limit 9999999"),
        (35, "queens 2000 --count --workers 2"),
        (70, "queens 30 --count --solver cpsat"),
    ],
)
def test_a_cap_on_memory(room, line):
    """`room` is in megabytes, above what the bare interpreter takes."""
    pages = "import runpy; print(open('/proc/self/statm').read().split()[0])"
    bare = int(subprocess.check_output([sys.executable, "-c", pages])) * os.sysconf("SC_PAGESIZE")
    status, _, err = shell(f"ulimit -v {(bare >> 10) + (room << 10)}; ariane {line}")
    assert status == 4
    causes = (
        "out of memory|the system will not start another thread.*|cannot load .*failed to map.*"
    )
    assert re.fullmatch(f"ariane: ({causes})\n", err)


def family(process):
    """The command lines of the live processes in its session."""
    lines = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, _, session = (entry / "stat").read_text().rpartition(")")[2].split()[:4]
            if int(session) == process.pid and state != "Z":
                lines.append((entry / "cmdline").read_text())
    return lines


def wait_until(condition):
    while not condition():
        time.sleep(0.01)


@contextmanager
def interrupted(*words):
    """Ctrl-C comes at the end of the block, to every process as from a terminal."""
    with subprocess.Popen(
        [sys.executable, "-m", "ariane", *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
            os.killpg(process.pid, signal.SIGINT)
            assert (process.wait(200), process.stderr.read()) == (130, b"ariane: interrupted\n")
            wait_until(lambda: not family(process))
        finally:
            process.kill()


def test_ctrl_c_while_reading():
    os.mkfifo("slow.txt")
    with interrupted("graph", "order", "slow.txt"):
        writer = os.open("slow.txt", os.O_WRONLY)  # returns once the command has opened it
    os.close(writer)


def test_ctrl_c_while_the_reader_has_stopped_reading():
    with interrupted("rooks", "12", "--all") as process:
        process.stdout.read(1)
        state = Path(f"/proc/{process.pid}/stat")
        wait_until(lambda: state.read_text().rpartition(")")[2].split()[0] == "S")


def test_ctrl_c_while_workers_start():
    with interrupted(
        "sudoku", "generate", "-n", "9999", "--level", "hard", "--workers", "2"
    ) as run:
        wait_until(lambda: any("popen_loky" in line for line in family(run)))


def test_ctrl_c_leaves_no_half_written_proof(cli, folder):
    cli("sat", "generate", "pigeons", 20, "-o", "hard.cnf")
    before = sorted(folder.iterdir())
    with interrupted("sat", "hard.cnf", "--proof", "proof.drat"):
        wait_until(lambda: any(folder.glob(".proof*")))
    assert sorted(folder.iterdir()) == before


def test_nor_does_a_termination(cli, folder):
    cli("sat", "generate", "pigeons", 20, "-o", "hard.cnf")
    before = sorted(folder.iterdir())
    with subprocess.Popen([sys.executable, "-m", "ariane", "sat", "hard.cnf", "--proof=p"]) as run:
        wait_until(lambda: any(draft.stat().st_size for draft in folder.glob(".p.*")))
        run.terminate()
    assert (run.returncode, sorted(folder.iterdir())) == (143, before)


@pytest.mark.parametrize("module", ["ariane.cli.exits", "click", "ariane.cli.answer"])
def test_ctrl_c_during_an_import(module):
    program = f"""if True:
        import sys
        def strike(event, details):
            if event == "import" and details[0] == {module!r}:
                raise KeyboardInterrupt
        sys.addaudithook(strike)
        from ariane.cli import main
        main()"""
    ran = subprocess.run([sys.executable, "-c", program, "queens", "8"], capture_output=True)
    assert ran.returncode == 130
    assert ran.stderr in (b"", b"ariane: interrupted\n")


UNUSED = {"ariane.view.trace", "subprocess", "rich", "logging"}


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("--help", {"ariane._core", "ariane.cli.options", "ariane.parallel", "ariane.view"}),
        (
            "queens 8",
            {"ariane.cp", "ariane.graphs.graph", "ariane.parallel.estimates", "json", "pathlib"},
        ),
        ("sat formula.cnf", {"ariane.cp", "ariane.parallel", "ariane.view.figures", "json"}),
        ("flatzinc model.fzn", {"ariane.cp.model", "ariane.parallel", "ariane.view"}),
        ("prolog -g true -t halt", {"ariane.cp", "ariane.parallel", "ariane.view"}),
    ],
)
def test_a_command_imports_only_what_it_uses(line, unused):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    program = f"{listing}; from ariane.cli import main; main()"
    ran = subprocess.run([sys.executable, "-c", program, *line.split()], capture_output=True)
    modules = set(ran.stdout.decode().splitlines()[-1].split())
    assert "ariane.cli.process" in modules
    assert modules & (UNUSED | unused) == set()


def test_a_puzzle_of_moves_starts_without_what_it_does_not_use():
    script = "import sys, ariane.cli.app as a; a.run(['river', '3', '2']); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=99)
    loaded = set(ran.stdout.split())
    unused = {"ariane._core", "ariane.graphs", "ariane.parallel.progress", "ariane.view.scene.svg"}
    assert "ariane.puzzles.river" in loaded
    assert loaded.isdisjoint({*unused, "html"})
