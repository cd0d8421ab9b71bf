"""Loads the part of the system that is written in Prolog, from a cache of its parsed clauses."""

import contextlib
import os
import sys
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ariane import __version__
from ariane.prolog.terms import Value, is_term

if TYPE_CHECKING:
    from ariane._core.prolog import Machine

_HERE = Path(__file__).parent
_STAMP_SIZE = 4
_IMAGES: dict[Path, bytes] = {}


def cached(path: Path, make: Callable[[], bytes]) -> bytes:
    """`make()`, kept on disk for as long as the file at `path` stays the same."""
    source = zlib.crc32(__version__.encode() + path.read_bytes())

    def stamp(content: bytes) -> bytes:
        return zlib.crc32(content, source).to_bytes(_STAMP_SIZE)

    places = _cache_places(path)
    for place in places:
        with contextlib.suppress(OSError):
            stored = place.read_bytes()
            if stored[:_STAMP_SIZE] == stamp(stored[_STAMP_SIZE:]):
                return stored[_STAMP_SIZE:]
    content = make()
    for place in places:
        with contextlib.suppress(OSError):
            place.parent.mkdir(parents=True, exist_ok=True)
            # Another process may be writing it too, or reading.
            draft = place.with_suffix(f".{os.getpid()}")
            draft.write_bytes(stamp(content) + content)
            draft.replace(place)
            break
    return content


def _cache_places(path: Path) -> list[Path]:
    """Beside the file, as Python's own caches are; or, failing that, in the user's cache."""
    name = f"{path.parent.name}-{path.stem}.terms"
    places = [path.parent / "__pycache__" / name]
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    with contextlib.suppress(RuntimeError):  # there may be no home directory
        places.append(Path(os.environ.get(variable) or Path.home() / ".cache", "ariane", name))
    return places


def boot(machine: "Machine") -> None:
    for path in sorted((_HERE / "boot").glob("*.pl")):
        image = _IMAGES.get(path) or cached(path, partial(_compile, machine, path))
        _IMAGES[path] = image
        size = int.from_bytes(image[:4])
        machine.add_encoded(image[4 + size :], "system", 0)
        for name, meta in machine.decode(image[4 : 4 + size]):
            machine.declare_meta("system", name, len(meta), meta)


def _compile(machine: "Machine", path: Path) -> bytes:
    """The file's meta-predicates, then its clauses. Its only directive is meta_predicate/1."""
    from ariane.prolog.frontend import read_clauses

    metas: list[Value] = []
    clauses = []
    for term in read_clauses(path.read_text(encoding="utf-8")):
        if is_term(term, ":-", 1):
            heads = term.args[0].args[0]
            metas += [[head.name, "".join(map(str, head.args))] for head in heads]
        else:
            clauses.append(term)
    declarations = machine.encode(metas)
    return len(declarations).to_bytes(4) + declarations + machine.encode(clauses)
