"""CaDiCaL as a back end, through python-sat.

That binding holds the interpreter's lock and cannot be interrupted, so CaDiCaL runs in a process
of its own (cadical_worker.py), which a limit or Ctrl-C simply ends.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

from ariane.base import InputError
from ariane.base.platform import require_system
from ariane.sat.question import Question
from ariane.sat.result import SatResult

_SECONDS_BETWEEN_CHECKS = 0.02


def require() -> None:
    require_system("the solver 'cadical'")
    if find_spec("pysat") is None:
        raise InputError(
            "the solver 'cadical' needs python-sat; install it with: pip install 'ariane[cadical]'"
        )


def solve(question: Question) -> SatResult:
    with _Worker(question) as worker:
        found, literals = worker.ask()
    return question.solved(literals) if found else question.refuted(literals)


def models(question: Question) -> Generator[list[int], None, None]:
    with _Worker(question) as worker:
        while True:
            found, literals = worker.ask()
            if not found:
                return
            yield literals


class _Worker:
    """A thread reads and writes the pipes, so that the caller never blocks on one."""

    def __init__(self, question: Question) -> None:
        self._budget = question.budget
        self._budget.check()
        self._requests: SimpleQueue[Any] = SimpleQueue()
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._setup = (
            sys.path,
            question.formula._cnf.packed(),
            question.assume,
            question.shown,
            question.seed,
        )

    def __enter__(self) -> Self:
        script = Path(__file__).with_name("cadical_worker.py")
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", str(script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is the caller's to handle
        )
        self._thread = threading.Thread(target=self._talk, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._requests.put(None)
        self._process.wait()
        if not sys.is_finalizing():
            self._thread.join()

    def ask(self) -> tuple[bool, list[int]]:
        """(True, the next model), or (False, the failed assumptions)."""
        self._budget.check()
        if self._budget.nodes_left() == 0:
            raise self._budget.stopped()
        self._requests.put({"decisions": self._budget.nodes_left()})
        while True:
            self._budget.check()
            try:
                kind, literals, work = self._replies.get(timeout=_SECONDS_BETWEEN_CHECKS)
            except Empty:
                continue
            if kind == "lost":
                raise ChildProcessError("CaDiCaL ended without an answer; it may be out of memory")
            vars(self._budget.stats).update(work)
            if kind == "stopped":
                raise self._budget.stopped()
            if kind != "working":
                return kind == "model", literals

    def _talk(self) -> None:
        send, receive = self._process.stdin, self._process.stdout
        assert send
        assert receive
        with suppress(OSError, EOFError, pickle.UnpicklingError), send, receive:
            pickle.dump(self._setup, send)
            while request := self._requests.get():
                pickle.dump(request, send)
                send.flush()
                while (reply := pickle.load(receive))[0] == "working":
                    self._replies.put(reply)
                self._replies.put(reply)
        self._replies.put(("lost", [], {}))
