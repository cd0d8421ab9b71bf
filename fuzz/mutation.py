"""What happens to files: slips of the hand, lost lines, odd numbers and odd characters."""

import io
import json
import math
import re
from contextlib import contextmanager

from ariane import ArianeError

NUMBERS = [
    *(str(2**bits + step) for bits in (8, 31, 32, 62, 63, 64) for step in (-1, 0)),
    *(str(-(2**bits)) for bits in (0, 31, 62, 63)),
    *["0", "-0", "+1", "007", "1.5", "1,5", ".5", "1e3", "1e400", "1e-400", "1_0", "0x1F", "1/0"],
    *["nan", "inf", "-inf", "∞", "−1", "²", "٣", "１", "①", "½", "9" * 400, "9" * 5000],
]
CHARACTERS = [
    *"\t\n\r\f\v\0\x1a\x1c\x7f\x85\xa0\u0301\u2028\u200b\ufeff\U0010ffff",
    *" \"'\\#%,;:.|-+*/=()[]{}<>&_",
    *"éßİıﬁſ😀",
]
VALUES = [None, True, -1, 0, 1, 3, 2**40, 10**400, 0.5, 1e308, math.nan, math.inf, [], {}, [[]]]
VALUES += ["", "inf", '<b>&"\\', "\0", "\ud800", "x" * 500, "solution", [1, "a"], {"a": None}]
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def mutated(chance, text, words=()):
    """The bytes of `text` after a few changes, or none. `words` are those of its format."""
    for _ in range(chance.choice([0, 1, 1, 1, 2, 2, 3, 8])):
        by_lines = chance.random() < 0.2
        parts = text.splitlines(keepends=True) if by_lines else _TOKEN.findall(text)
        text = "".join(_changed(chance, parts or [""], words))
    data = text.encode()
    return damaged(chance, data) if chance.random() < 0.05 else data


def _changed(chance, parts, words):
    at = chance.randrange(len(parts))
    new = chance.choice(chance.choice([NUMBERS, CHARACTERS, parts, words or parts]))
    match chance.randrange(10):
        case 0 | 1:
            parts[at] = new
        case 2 | 3:
            parts.insert(at, new)
        case 4 | 5:
            del parts[at : at + chance.choice([1, 1, 2, 5])]
        case 6:
            del parts[at:]
        case 7:
            run = "".join(parts[at : at + chance.randint(1, 4)])
            parts.insert(at, run * chance.choice([1, 2, 40, 3000 // (len(run) + 1)]))
        case _:
            numbers = [place for place, part in enumerate(parts) if part.isdigit()]
            parts[chance.choice(numbers or [at])] = chance.choice(NUMBERS)
    return parts


def mutated_json(chance, text, keys):
    """The bytes of a JSON document with an item or two replaced, or added under one of `keys`."""
    data = json.loads(text)
    for _ in range(chance.randint(1, 2)):
        holder = data
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or chance.random() < 0.1:
                break
            holder = holder[key]
        if isinstance(holder, dict) and chance.random() < 0.3:
            key = chance.choice(keys)
        holder[key] = json.loads(json.dumps(chance.choice(VALUES)))
    return json.dumps(data).replace("}, ", "},\n").encode()


def damaged(chance, data):
    """With one byte changed, some lost, or the end cut off."""
    at = chance.randrange(len(data) + 1)
    skipped = chance.choice([1, 1, 1, 0, 7, len(data)])
    return data[:at] + chance.randbytes(chance.choice([1, 1, 0])) + data[at + skipped :]


def table(chance, rows, separators=(" ", " ", ",", ";", "\t", ", ")):
    separator = chance.choice(separators)
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@contextmanager
def refusable():
    """Ends the block on an error that ariane raises on purpose, which must have words."""
    try:
        yield
    except ArianeError as error:
        if not str(error):
            raise AssertionError("the error has no message") from error


def read_or_none(read, data, **options):
    with refusable():
        return read(io.BytesIO(data), **options)
    return None
