"""Makes ariane known to MiniZinc."""

import json
import os
import shutil
import sys
import sysconfig
from pathlib import Path

from ariane import __version__
from ariane.base.files import replacing

_LIBRARY = Path(__file__).resolve().parent / "mznlib"


def install(folder: str | os.PathLike[str] | None = None) -> Path:
    """Write `ariane.msc` into `folder`, by default MiniZinc's own for this user; return its path.

    The file names this copy of ariane. Raises `OSError` if it cannot be written.
    """
    target = (_user_folder() if folder is None else Path(folder)) / "ariane.msc"
    configuration = {
        "id": "org.ariane.ariane",
        "name": "ariane",
        "description": "Finite-domain constraint solver",
        "version": __version__,
        "mznlib": str(_LIBRARY),
        "executable": [*_program(), "flatzinc"],
        "tags": ["cp", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t"],
        "supportsMzn": False,
        "supportsFzn": True,
        "needsSolns2Out": True,
    }
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as file:
        file.write(json.dumps(configuration, indent=2, ensure_ascii=False).encode() + b"\n")
    return target


def _program() -> list[str]:
    """MiniZinc follows links, which would lead a virtual environment's Python out of it."""
    if script := shutil.which("ariane", path=sysconfig.get_path("scripts")):
        return [str(Path(script).absolute())]
    # -P: a file in the model's folder must not be imported in place of a module.
    return [sys.executable, "-P", "-m", "ariane"]


def _user_folder() -> Path:
    if sys.platform == "win32":
        return Path(
            os.environ.get("APPDATA") or Path.home() / "AppData/Roaming", "MiniZinc/solvers"
        )
    return Path.home() / ".minizinc/solvers"
