"""Pins what users install to its declared lower bound: `python -m tests.lowest`."""

import tomllib
from pathlib import Path

FOR_DEVELOPERS = {"test", "lint", "sanitize", "bench"}


def pins():
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")
    project = tomllib.loads(text)["project"]
    extras = project["optional-dependencies"]
    wanted = [r for name in extras.keys() - FOR_DEVELOPERS for r in extras[name]]
    wanted += project["dependencies"]
    assert all(">=" in requirement for requirement in wanted), "each needs a lower bound"
    return sorted({requirement.replace(">=", "==") for requirement in wanted})


if __name__ == "__main__":
    print(*pins(), sep="\n")
