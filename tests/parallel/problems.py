"""Problems with known answers, and real processes to kill."""

import random
import resource
import signal
import subprocess
import sys
import time
from functools import partial

import ariane as ar

QUEENS = {8: 92, 10: 724, 11: 2680, 12: 14200, 13: 73712, 15: 2279184, 17: 95815104}


def queens(n):
    m = ar.Model()
    q = m.ints(n, range(n), name="q")
    m.add(ar.all_different(q), ar.all_different(q + range(n)), ar.all_different(q - range(n)))
    return m, q


def golomb(marks):
    m = ar.Model()
    x = m.ints(marks, range(marks * marks))
    m.add(x[0] == 0, [x[i] < x[i + 1] for i in range(marks - 1)])
    m.add(ar.all_different(x[j] - x[i] for j in range(marks) for i in range(j)))
    m.minimize(x[-1])
    return m, x


def every_operation():
    """A journal of this model is kept from version 1. Never change it; add another."""
    m = ar.Model()
    x, b = m.ints(5, range(5)), m.bool()
    colour, start = m.choice(["red", ("dark", "blue"), None]), m.ints(2, [0, 1, 4])
    m.add(ar.all_different(x), ar.circuit(x) | b, ar.lex_less(x[:2], x[2:4]) | ~b)
    m.add(ar.table([x[0], colour], [(i, c) for i in range(5) for c in ("red", None)]))
    m.add(ar.global_cardinality(x, {1: 1}), ar.inverse(x, x) ^ (x[0] + x[1] != 9))
    m.add(ar.regular(start, {(0, 0): 0, (0, 1): 0, (0, 4): 0}, 0, [0]))
    m.add(ar.no_overlap(start, [1, 1]), ar.cumulative(start, [2, 2], [1, 1], 2))
    m.add(ar.predicate(lambda a, rest: a != sum(rest), x[0], x[1:3], key="not the sum"))
    m.add(abs(-x[0] * x[1]) // 2 - x[2] % 3 + x[3] ** 2 >= -1, x[4].is_in([0, 1, 3, 4]))
    m.add(ar.implies(b & (x[0] > 3), ar.minimum(x[:2]) < ar.maximum(x[2:])))
    m.add(ar.count(x, 2) <= ar.if_else(b, 1, x[x[0]] + 1), ar.element([3, 1, 4, 1, 5], x[1]) > 0)
    m.add(ar.element({"red": 1, None: 2}, colour) >= 1)
    return m


def ariane(*arguments, **keywords):
    command = [sys.executable, "-m", "ariane", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes | keywords)


def until(condition, seconds=60):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.002)


def await_commit(path, process):
    """Until the journal changes, or the process ends. Nothing is opened, so no lock is touched."""

    def stamp():
        status = path.stat() if path.exists() else None
        return status and status.st_size and status.st_mtime_ns

    before = stamp()
    until(lambda: process.poll() is not None or (stamp() and stamp() != before))


def kill_repeatedly(command, file):
    """Run the command four times, and end each run soon after it has written to the file."""
    chance, endings = random.Random(1), []
    for how in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGTERM):
        with ariane(*command, "--workers", chance.randint(1, 3)) as run:
            await_commit(file, run)
            time.sleep(chance.choice([0, 0.001, 0.03]))
            run.send_signal(how)
            assert "Traceback" not in run.communicate()[1]
        endings.append(run.returncode)
    assert -signal.SIGKILL in endings


def small_disk(room):
    """A `preexec_fn`, for a process whose files cannot grow past so many bytes."""
    return partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
