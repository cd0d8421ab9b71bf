"""Finding targets, and their cases as files."""

import importlib
import json
import pkgutil
from pathlib import Path
from random import Random

FOLDERS = {
    module.name: folder
    for folder in ("readers", "engines")
    for module in pkgutil.iter_modules([str(Path(__file__).parent / folder)])
}


class Target:
    def __init__(self, name, module, in_steps):
        self.name, self.module, self.in_steps = name, module, in_steps

    @classmethod
    def named(cls, name):
        module = importlib.import_module(f"fuzz.{FOLDERS[name]}.{name}")
        return cls(name, module, in_steps=FOLDERS[name] == "engines")

    def make(self, seed, number):
        case = self.module.make(Random(f"{self.name} {seed} {number}"))
        if self.in_steps:
            return "".join(json.dumps(step) + "\n" for step in case).encode()
        return case

    def check(self, data):
        self.module.check(list(map(json.loads, data.splitlines())) if self.in_steps else data)
