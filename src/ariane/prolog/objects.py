"""The Python objects that an engine's terms refer to. The machine knows each as a blob."""

from ariane.prolog.terms import Opaque, Value
from ariane.prolog.values import is_opaque_anyway


class Freed:
    """What a blob stands for after py_free/1."""


class Objects:
    """They are held on this side so that Python's collector can see a cycle through the engine."""

    def __init__(self, like: "Objects | None" = None) -> None:
        self._by_blob: dict[int, object] = dict(like._by_blob) if like else {}
        self._blobs: dict[int, int] = dict(like._blobs) if like else {}

    def free(self, item: object) -> None:
        if (blob := self._blobs.pop(id(item), None)) is not None:
            self.add(Opaque(Freed()), blob)

    # What the machine calls. A blob is named by its number in the atom table.

    def blob_of(self, term: Opaque) -> int | None:
        return self._blobs.get(id(term.value))

    def add(self, term: Opaque, blob: int) -> None:
        self._blobs[id(term.value)] = blob
        self._by_blob[blob] = term.value

    def term_of(self, blob: int) -> Value:
        item = self._by_blob[blob]
        return item if is_opaque_anyway(item) else Opaque(item)

    def release(self, blobs: list[int]) -> None:
        # A finaliser may use the engine, so none runs until both tables are in order.
        items = [self._by_blob.pop(blob) for blob in blobs if blob in self._by_blob]
        for item in items:
            del self._blobs[id(item)]
