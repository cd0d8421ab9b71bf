"""What tests of every area share."""

import json
import os
import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from ariane import _core

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def missing(reason):
    """Skip for want of something outside the project; CI has it all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def shared(relative):
    """A path among the public problem files kept beside the checkout."""
    path = SHARED / relative
    if not path.exists():
        missing(f"../shared/{relative} is absent")
    return path


def program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


both_kernels = pytest.mark.usefixtures("each_kind_of_kernel")


@contextmanager
def kernels(kind):
    """Use the "portable" kernels, or the "vector" ones if the CPU has them; in children too."""
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ARIANE_PORTABLE", "1" if kind == "portable" else "0")
            _core.choose_kernels()
            assert kind == "vector" or not _core.has_avx2()
            yield
    finally:
        _core.choose_kernels()


@dataclass
class Ran:
    """What a command line did."""

    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def solutions(self):
        return [line["solution"] for line in self.lines if "solution" in line]

    @property
    def summary(self):
        return self.lines[-1]


@dataclass
class Heard:
    parent: int | None
    label: str
    state: object
    facts: dict
    outcome: str | None = None


@dataclass
class Recorder:
    """A listener that keeps what it hears, and refuses what the protocol forbids."""

    room: float = float("inf")
    nodes: list = field(default_factory=list)

    @property
    def full(self):
        return len(self.nodes) >= self.room

    def begin(self, kind, method, draw=None):
        self.kind, self.method, self.draw = kind, method, draw

    def node(self, parent, label, state=None, /, **facts):
        assert self.kind
        assert not self.full
        assert parent is None or 0 <= parent < len(self.nodes)
        assert isinstance(label, str)
        json.dumps(facts)
        self.nodes.append(Heard(parent, label, state, facts))
        return len(self.nodes) - 1

    def update(self, node, outcome=None, /, **facts):
        json.dumps(facts)
        self.nodes[node].facts.update(facts)
        self.nodes[node].outcome = outcome or self.nodes[node].outcome

    def count(self, outcome):
        return sum(node.outcome == outcome for node in self.nodes)
