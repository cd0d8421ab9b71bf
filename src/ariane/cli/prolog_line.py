"""The command line of `ariane prolog`, apart from click.

Importing click takes as long as starting Prolog does. Scripts are run often, so a line that has
only the commonest options is taken here. click has every other line, with the help and the errors.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ariane.prolog.engine import Engine
from ariane.prolog.toplevel.launch import launch

if TYPE_CHECKING:
    from ariane.base import Listener

_SOURCE_SUFFIXES = (".pl", ".pro", ".prolog")
# A line such as `program.pl -g main -t halt` is meant for us, though its options come late.
_OWN_ANYWHERE = ("-g", "--tree", "--steps", "--encoding", "--stack-limit", "--stack_limit")


class Words:
    """ariane's `own`, the program's `argv`, and whether goals came after the files."""

    def __init__(self, own: list[str], argv: list[str], has_late_goals: bool) -> None:
        self.own, self.argv, self.has_late_goals = own, argv, has_late_goals


def split_words(args: list[str], with_value: Collection[str]) -> Words:
    """Options end at the first file. The words after the files are the program's."""
    end = _count_options(args, with_value)
    if args[end : end + 1] not in ([], ["--"]):
        end += 1
        while end < len(args) and _is_source(args[end]):
            end += 1
    rest = args[end:]
    is_late = (
        _has_own_option(rest)
        and "--help" not in rest
        and _count_options(rest, with_value) == len(rest)
    )
    return Words(args if is_late else args[:end], rest[rest[:1] == ["--"] :], is_late)


def _has_own_option(words: list[str]) -> bool:
    return any(word.partition("=")[0] in _OWN_ANYWHERE for word in words)


def _count_options(args: list[str], with_value: Collection[str]) -> int:
    """How many of the first words are options and their values."""
    count = 0
    while count < len(args) and args[count].startswith("-") and args[count] not in ("-", "--"):
        word = args[count]
        last_short = re.sub("^-[qO]+(?=.)", "-", word) if len(word) > 2 else word
        count += 2 if word in with_value or last_short in with_value else 1
    return min(count, len(args))


def _is_source(word: str) -> bool:
    return os.path.splitext(word)[1] in _SOURCE_SUFFIXES and not word.startswith("-")


def plain_run(args: list[str]) -> Callable[[], int] | None:
    """What runs a line of files, `-q`, `-O`, `-g` and `-t`; None for any other line."""
    given: dict[str, list[str]] = {"-g": [], "-t": []}
    words, files, quiet = split_words(args, given), [], False
    if _has_own_option(words.argv) and not words.has_late_goals:
        return None
    own = iter(words.own)
    for word in own:
        if word in given and (value := next(own, None)) is not None and value.isprintable():
            given[word].append(value)
        elif word in ("-q", "-O"):
            quiet |= word == "-q"
        elif word.startswith("-"):
            return None
        else:
            files.append(word)
    toplevel = given["-t"][-1] if given["-t"] else None
    return partial(run, words, files, given["-g"], toplevel, quiet=quiet)


def run(
    words: Words,
    files: Sequence[str],
    goals: Sequence[str],
    toplevel: str | None,
    *,
    quiet: bool,
    first: Sequence[str] = (),
    flags: Mapping[str, object] = {},
    encoding: str | None = None,
    trace: Listener | None = None,
) -> int:
    """The files in `first` are loaded before the program. Returns the exit status."""
    engine = Engine(allow_python=True)
    settings = {"argv": words.argv, "verbose": "silent" if quiet else "normal", **flags}
    for script in files[:1]:
        settings["associated_file"] = os.path.abspath(script).replace(os.sep, "/")
    for name, value in settings.items():
        engine.flags.set(name, value)
    files = [*first, *files]
    return launch(
        engine, files, goals, toplevel, trace, encoding, unless_script=words.has_late_goals
    )
