"""A damaged journal gives the right count, or is refused and left as it was."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ariane.parallel import JournalError
from ariane.puzzles.queens import Queens
from fuzz.mutation import damaged
from tests.support import ROOT

CASES = 60
HALF_DONE = (ROOT / "tests/parallel/journals/queens-v1.sqlite").read_bytes()
COLUMNS = {
    "search": ["kind", "fingerprint", "description", "seal"],
    "parts": ["id", "parent", "share", "part"],
    "finished": ["id", "found", "result", "seconds"],
}


def make(chance):
    if chance.random() < 0.2:
        return damaged(chance, HALF_DONE)
    if chance.random() < 0.7:
        data = bytearray(HALF_DONE)
        used = [place for place, byte in enumerate(data) if byte]
        data[chance.choice(chance.choice([used, used[:500]]))] ^= 1 << chance.randrange(8)
        return bytes(data)
    table = chance.choice(list(COLUMNS))
    change = f"UPDATE {table} SET {chance.choice(COLUMNS[table])} = ? WHERE rowid = 1"
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.deserialize(HALF_DONE)
        with suppress(sqlite3.IntegrityError):
            database.execute(change, [chance.choice([None, -1, 1e999, "", "[", b"\xff", 2**62])])
        return database.serialize()


def check(data):
    path = Path("search.journal")
    path.write_bytes(data)
    try:
        assert Queens(11).count(checkpoint=path) == 2680
    except JournalError:
        assert path.read_bytes() == data
