"""Gives the sanitised extension to each Python process under `fuzz/sanitized`."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build" / "sanitize"


class SanitizedCore:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name != "ariane._core":
            return None
        if spec := PathFinder.find_spec(name, [str(BUILD)]):
            return spec
        raise ImportError(f"there is no extension in {BUILD}; run `make sanitized-build`")


sys.meta_path.insert(0, SanitizedCore)
