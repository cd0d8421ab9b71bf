"""What a browser lacks: Pyodide has no threads, processes, sockets or SQLite."""

import sys

from ariane.base.errors import InputError

IN_BROWSER: bool = sys.platform == "emscripten"


def require_system(what: str) -> None:
    """Refuse `what` under Pyodide."""
    if IN_BROWSER:
        raise InputError(f"{what} does not work in a browser; install ariane on a computer for it")
