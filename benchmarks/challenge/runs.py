"""What one solver made of one instance, and the log that keeps it from one race to the next."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

LISTS = ("small", "median")
OURS, PEERS = ("default", "learn"), ("chuffed", "cpsat")
_SEQUENTIAL = ("learn", "chuffed")


class Entry(NamedTuple):
    list: str
    problem: str
    solver: str
    workers: int
    limit: float


def workers_of(solver: str, asked: int) -> int:
    return 1 if solver in _SEQUENTIAL else asked


@dataclass(frozen=True)
class Run:
    """`sense` is 1 to minimise, -1 to maximise, and 0 where any solution will do."""

    sense: int = 0
    found: bool = False
    proved: bool = False
    cost: int | None = None
    seconds: float = 0
    megabytes: float = 0
    error: str = ""
    version: str = ""
    jobs: int = 1
    """How many runs shared the machine."""

    def __str__(self) -> str:
        if self.error:
            return f"error: {self.error}"
        answer = "unsatisfiable" if self.proved else "nothing"
        if self.found:
            answer = "a solution" if self.cost is None else str(self.cost)
        proof = f", proved in {self.seconds:.1f} s" * self.proved
        return f"{answer}{proof}, {self.megabytes:.0f} MB"


def append(log: Path, entry: Entry, run: Run) -> None:
    """The line break comes first, so that a line that was cut short spoils no other."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a", encoding="utf-8") as file:
        file.write("\n" + json.dumps({"entry": entry._asdict(), "run": asdict(run)}))


def load(log: Path) -> dict[Entry, Run]:
    """The last run of each entry."""
    runs = {}
    for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else ():
        with suppress(json.JSONDecodeError):
            stored = json.loads(line)
            runs[Entry(**stored["entry"])] = Run(**stored["run"])
    return runs
