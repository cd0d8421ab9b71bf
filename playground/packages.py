"""The Python that the browser downloads, compiled beforehand: that would take it seconds."""

import compileall
import importlib.metadata
import importlib.util
import io
import json
import marshal
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from py_compile import PycInvalidationMode

from packaging.requirements import Requirement

from playground.places import HERE, PACKAGES, PYODIDE

_IN_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}


def install(wheel: Path) -> None:
    """Fill PACKAGES with ariane, what it needs in a browser, and the worker's own code."""
    shutil.rmtree(PACKAGES, ignore_errors=True)
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(PACKAGES)
    (ariane,) = importlib.metadata.distributions(path=[str(PACKAGES)])
    needed = [
        f"{need.name}{need.specifier}"
        for need in map(Requirement, ariane.requires or ())
        if need.marker is None or need.marker.evaluate(_IN_BROWSER)
    ]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--root-user-action=ignore"]
    subprocess.run([*pip, "--no-compile", "--target", str(PACKAGES), *needed], check=True)
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(HERE / "worker", PACKAGES / "playground" / "worker", ignore=ignored)
    shutil.copy(HERE / "__init__.py", PACKAGES / "playground")
    compileall.compile_dir(
        PACKAGES,
        quiet=1,
        stripdir=str(PACKAGES),
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )


def archive() -> bytes:
    """PACKAGES as page/worker.js unpacks it: a line of names and sizes, and then the bytes."""
    files = {
        path.relative_to(PACKAGES).as_posix(): path.read_bytes()
        for path in sorted(PACKAGES.rglob("*"))
        if path.is_file()
    }
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def standard_library() -> bytes:
    """Pyodide's, with bytecode in place of its sources."""
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # never stale
    made = io.BytesIO()
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as old, zipfile.ZipFile(made, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py"):
                code = compile(content, f"/lib/{name}", "exec", dont_inherit=True)
                name, content = name + "c", header + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content)
    return made.getvalue()
