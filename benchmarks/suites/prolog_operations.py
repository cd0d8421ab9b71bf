"""Each row repeats one everyday operation, from `benchmarks/programs/operations.pl`."""

import re

from benchmarks.harness import Bench
from benchmarks.peers.prolog import PROGRAMS, race
from benchmarks.results import Group

PEERS = ("SWI-Prolog",)
SWIPL = Group("Prolog's built-ins", "swipl", goal=0.5, each=True)


def run(bench: Bench) -> None:
    text = (PROGRAMS / "operations.pl").read_text(encoding="utf-8")
    for name in re.findall(r"^operation\(('[^']+'|\w+),", text, re.MULTILINE):
        race(bench, name.strip("'"), f"{text}\ntimed({name}).\n", SWIPL, seconds=0.2)
