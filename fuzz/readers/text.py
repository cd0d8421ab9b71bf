"""Encodings and line endings."""

import io

from ariane.base.text import TextFile
from fuzz.mutation import CHARACTERS, damaged, refusable

CASES = 400


class Trickle(io.BytesIO):
    """A pipe that gives three bytes at a time."""

    def read1(self, size=-1):
        return super().read1(min(size, 3))


def make(chance):
    text = "".join(chance.choices([*CHARACTERS, *["word", "\r\n"] * 30], k=chance.randrange(20)))
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
    data = text.encode(encoding, "ignore")
    return damaged(chance, data) if chance.random() < 0.6 else data


def read(stream):
    with refusable():
        return TextFile(stream, verbatim=True).read()
    return None


def check(data):
    text = read(io.BytesIO(data))
    assert read(Trickle(data)) == text
    if text:
        assert text.endswith("\n")
        assert not {"\r", "\0"} & set(text)
        assert read(io.BytesIO(text.replace("\n", "\r\n").encode("utf-16"))) in (text, text[1:])
