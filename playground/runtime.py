"""Runs Python under Pyodide, in Node."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from playground.places import HERE, TOOLS

COMMAND = (TOOLS / "bin" / "node", HERE / "python.mjs")


def output_of(code: str, path: Sequence[Path] = ()) -> str:
    """What `code` prints. It imports from the folders of `path`, which lie in the checkout."""
    environment = os.environ | {"PYTHONPATH": ":".join(map(str, path))}
    return subprocess.check_output([*COMMAND, "-c", code], env=environment, text=True)
