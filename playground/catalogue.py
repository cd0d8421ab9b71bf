"""The examples, from examples/catalogue.toml, with their pictures from the manual's gallery."""

import re
import textwrap
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playground.places import HERE, ROOT

_GALLERY = ROOT / "docs" / "gallery.md"
_PICTURED_SECTION = re.compile(r"^### (.+)\n\n!\[.*\]\((.+)\)", re.MULTILINE)
_OPENING_COMMENT = re.compile(r"\A(%.*\n)*\n*")
_WIDTH = 50  # what the editor shows of a line, on a laptop


@dataclass(frozen=True)
class Example:
    """`name` and `text` have an entry for each of the page's languages."""

    id: str
    language: str
    name: dict[str, str]
    text: dict[str, str]
    query: str
    picture: Path | None
    glimpse: str
    shows: str


@dataclass(frozen=True)
class Group:
    name: dict[str, str]
    examples: list[Example]


def gallery() -> dict[str, Path]:
    """The picture of each problem, by the anchor of its section."""
    sections = _PICTURED_SECTION.findall(_GALLERY.read_text(encoding="utf-8"))
    return {
        re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"): _GALLERY.parent / picture
        for title, picture in sections
    }


def groups() -> list[Group]:
    listed = tomllib.loads((HERE / "examples" / "catalogue.toml").read_text(encoding="utf-8"))
    pictures = gallery()
    return [
        Group(group["name"], [_example(entry, pictures) for entry in group["example"]])
        for group in listed["group"]
    ]


def _example(entry: dict[str, Any], pictures: dict[str, Path]) -> Example:
    source = ROOT / entry["source"]
    language, mark = ("prolog", "%") if source.suffix == ".pl" else ("python", "#")
    body = _OPENING_COMMENT.sub("", source.read_text(encoding="utf-8"))
    queries = entry.get("queries", [])

    def text(about: str) -> str:
        lines = [*textwrap.wrap(about, _WIDTH), *(f"?- {query}" for query in queries)]
        return "".join(f"{mark} {line}\n" for line in lines) + "\n" + body

    return Example(
        id=entry["id"],
        language=language,
        name=entry["name"],
        text={lang: text(about) for lang, about in entry["about"].items()},
        query=queries[0] if queries else "",
        picture=pictures.get(entry["id"]),
        glimpse=entry.get("glimpse", ""),
        shows=entry["shows"],
    )
