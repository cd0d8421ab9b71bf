"""The public surface of the last release, and the changelog's account of what has left it since."""

import re
from pathlib import Path

from tests.support import ROOT

API = Path(__file__).with_name("api.tsv")
COMMANDS = Path(__file__).with_name("commands.txt")


def api():
    """{(module, name, member): parameters, or None}."""
    rows = (line.split("\t") for line in API.read_text(encoding="utf-8").splitlines())
    return {tuple(key): None if parameters == "-" else parameters for *key, parameters in rows}


def commands():
    return set(COMMANDS.read_text(encoding="utf-8").splitlines())


def has_upgrade_step(name, changelog=None):
    """Whether the coming release's "Upgrading" section has `name` between backquotes."""
    if changelog is None:
        changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    coming = changelog.partition("\n## Unreleased\n")[2].partition("\n## ")[0]
    steps = coming.partition("\n### Upgrading\n")[2].partition("\n### ")[0]
    word = re.escape(name.strip('."'))
    return any(re.search(rf"(?<![\w-]){word}(?![\w-])", c) for c in re.findall("`(.*?)`", steps))
