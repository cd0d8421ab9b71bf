"""Detects the hardware, the compiler and the peers' versions."""

import os
import platform
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path

from ariane import _core

_VERSION = r"\d+(?:\.\d+)+"
_PROGRAMS = {
    "SWI-Prolog": (("swipl", "--version"), _VERSION),
    "GNU Prolog": (("gplc", "--version"), _VERSION),
    "MiniZinc": (("minizinc", "--version"), _VERSION),
    "Gecode": (("fzn-gecode", "-help"), rf"(?<=Version: ){_VERSION}"),
    "Kissat": (("kissat", "--version"), _VERSION),
    "qqwing": (("qqwing", "--version"), _VERSION),
    "Chromium": (("chromium", "--version"), rf"(?<=Chromium ){_VERSION}"),
    "cc": (("cc", "--version"), _VERSION),
    "c++": (("c++", "--version"), _VERSION),
    # These two do not tell their release, so the system's packages are asked.
    "MiniSat": (("dpkg-query", "--show", "minisat"), _VERSION),
    "CaDiCaL": (("dpkg-query", "--show", "cadical"), _VERSION),
}


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    processor = model[1].strip() if model else platform.processor() or platform.machine()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    kernels = "AVX2" if _core.has_avx2() else "portable"
    return (
        f"{processor}, {os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}, "
        f"Python {platform.python_version()}; ariane built by "
        f"{compiler_of(_core.__file__)}, with its {kernels} kernels"
    )


def compiler_of(library: str) -> str:
    """From the note that it leaves in the file. Clang's output holds GCC's note too."""
    content = Path(library).read_bytes()
    for name, pattern in (("Clang", r"clang version "), ("GCC", r"GCC: \([^)]*\) ")):
        if found := re.search(f"{pattern}({_VERSION})".encode(), content):
            return f"{name} {found[1].decode()}"
    return "an unknown compiler"


def version(name: str) -> str:
    """The name and version of a program above, or else of a Python distribution."""
    if name not in _PROGRAMS:
        try:
            return f"{name} {metadata.version(name)}"
        except metadata.PackageNotFoundError:
            return f"{name} (not installed)"
    command, pattern = _PROGRAMS[name]
    found = None
    if shutil.which(command[0]):
        ran = subprocess.run(command, capture_output=True, text=True)
        found = re.search(pattern, ran.stdout + ran.stderr)
    return f"{name} {found[0] if found else '(no version found)'}"
