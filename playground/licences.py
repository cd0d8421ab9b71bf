"""The licences of all that the site ships and that others wrote, from the installed packages."""

import json
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from playground.places import HERE, PACKAGES, PYODIDE, TOOLS

_PYODIDE_NOTICE = """\
Pyodide {version} and its library hiwire are under the Mozilla Public License 2.0. Their source
is at https://github.com/pyodide/pyodide and https://github.com/pyodide/hiwire.

"""
_LINKED_INTO_PYTHON = ("bzip2", "libexpat", "libffi", "libmpdec", "libzlib")
_NOT_SHIPPED = ("esbuild", "@esbuild/", "@types/", "ws")


def text() -> str:
    rule = "=" * 79
    return "".join(f"{rule}\n{name}\n{rule}\n\n{body.strip()}\n\n\n" for name, body in _licences())


def _read(*paths: Path) -> str:
    if not paths:
        raise FileNotFoundError("a package has no licence file")
    return "\n\n".join(path.read_text(encoding="utf-8") for path in paths)


def _licences() -> Iterator[tuple[str, str]]:
    tools = Path(sysconfig.get_path("purelib"))
    version = json.loads((PYODIDE / "package.json").read_text())["version"]
    # Pyodide's package lacks the text of its licence. One of our build tools has the same.
    mozilla = _read(*tools.glob("pathspec-*.dist-info/licenses/LICENSE"))
    yield "Pyodide", _PYODIDE_NOTICE.format(version=version) + mozilla
    yield "Python", _read(Path(sysconfig.get_path("stdlib"), "LICENSE.txt"))
    for name in _LINKED_INTO_PYTHON:
        (record,) = (TOOLS / "conda-meta").glob(f"{name}-[0-9]*.json")
        folder = Path(json.loads(record.read_text())["extracted_package_dir"])
        yield name, _read(*folder.glob("info/licenses/*"))
    emscripten = (TOOLS / "bin" / "emcc").resolve().parent
    yield "Emscripten", _read(emscripten / "LICENSE")
    yield "musl", _read(emscripten / "system/lib/libc/musl/COPYRIGHT")
    yield "libc++ and compiler-rt", _read(emscripten / "system/lib/libcxx/LICENSE.TXT")
    yield "nanobind", _read(*tools.glob("nanobind-*.dist-info/licenses/*"))
    header = _read(tools / "nanobind/ext/robin_map/include/tsl/robin_map.h")
    yield "robin-map", header[: header.index("*/") + 2]
    for folder in sorted(PACKAGES.glob("*.dist-info")):
        if not folder.name.startswith("ariane-"):
            yield folder.stem, _read(*folder.rglob("LICENSE*"))
    for place, package in json.loads((HERE / "package-lock.json").read_text())["packages"].items():
        name = place.removeprefix("node_modules/")
        if name and name != "pyodide" and not name.startswith(_NOT_SHIPPED):
            yield f"{name} {package['version']}", _read(*(HERE / place).glob("LICENSE*"))
