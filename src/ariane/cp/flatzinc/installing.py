"""Makes ariane known to MiniZinc."""

import json
import os
import sys
from pathlib import Path

from ariane import __version__
from ariane.base.files import replacing

_LIBRARY = Path(__file__).resolve().parent / "mznlib"


def install(folder: str | os.PathLike[str] | None = None) -> Path:
    """Write `ariane.msc` into `folder`, by default MiniZinc's own for this user; return its path.

    The file names this Python and this copy of ariane. Raises `OSError` if it cannot be written.
    """
    target = (_user_folder() if folder is None else Path(folder)) / "ariane.msc"
    configuration = {
        "id": "org.ariane.ariane",
        "name": "ariane",
        "description": "Finite-domain constraint solver",
        "version": __version__,
        "mznlib": str(_LIBRARY),
        # -P: a file in the model's folder must not be imported in place of a module.
        "executable": [sys.executable, "-P", "-m", "ariane", "flatzinc"],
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


def _user_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming", "MiniZinc/solvers")
    return Path.home() / ".minizinc/solvers"
