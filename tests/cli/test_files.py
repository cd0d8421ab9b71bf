"""Inputs that cannot be read, and outputs that cannot be written."""

import os
import signal
import sys
from pathlib import Path

import pytest

from ariane.cli import streams
from ariane.cli.parameters import File, FileOrText, OutputFile
from tests.cli.walking import ANSWERS, COMMANDS, each, each_parameter


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@each(COMMANDS)
def test_files_have_the_shared_types(node):
    for parameter in node.command.params:
        if "FILE" in (parameter.metavar or parameter.name.upper()):
            assert isinstance(parameter.type, File), parameter.name


@each_parameter(File, FileOrText)
def test_an_input_that_cannot_be_read_is_named(cli, folder, node, parameter):
    (folder / "a.folder").mkdir()
    streams.allow_any_text(sys.stderr)
    for name in ("absent.txt", "a.folder", "absent\udce9.txt"):
        ran = cli(*node.with_value(parameter, name))
        assert ran.status == (1 if node.name == "prolog" else 2), ran.err
        assert name[:6] in ran.err


@each_parameter(OutputFile)
def test_an_output_that_cannot_be_written_is_refused_at_once(cli, folder, node, parameter):
    (folder / "folder.html").mkdir()
    refusals = {
        "folder.html": (2, "this is a folder"),
        "absent/a.html": (2, "there is no folder"),
        "": (2, "is empty"),
        "a" * 300 + ".html": (2, "cannot write it"),
    }
    if sys.platform == "linux":
        (folder / "full.html").symlink_to("/dev/full")
        refusals["full.html"] = (4, "No space left")
        refusals["/sys/a.html"] = (2, "cannot write it")  # even for root
    before = contents(folder)
    for name, (status, cause) in refusals.items():
        ran = cli(*node.with_value(parameter, name))
        assert (ran.status, ran.out) == (status, "")
        assert cause in ran.err
    assert contents(folder) == before


@each_parameter(OutputFile)
def test_an_output_never_takes_the_place_of_another_file(cli, folder, node, parameter):
    before = contents(folder)
    for word in filter(os.path.isfile, node.plain_example()):
        ran = cli(*node.with_value(parameter, f"./{word}"))
        assert (ran.status, "already uses" in ran.err) == (2, True)
    if "--tree" in node.options and parameter.name != "tree":
        assert "already uses" in cli(*node.with_value(parameter, "a.json"), "--tree", "a.json").err
    assert contents(folder) == before


def test_a_journal_is_not_standard_output(cli):
    assert cli("queens", 8, "--count", "--checkpoint", "-").status == 2
    assert not Path("-").exists()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an alarm signal")
@each_parameter(File, FileOrText, having="--timeout", but="font")
def test_a_timeout_covers_reading(cli, monkeypatch, node, parameter):
    monkeypatch.setattr("ariane.cli.reading._GRACE", 0.02)
    os.mkfifo("silent.txt")  # nobody ever writes to it
    ran = cli(*node.with_value(parameter, "silent.txt"), "--timeout", 0)
    assert ran.status == (0 if node.name == "sat" else 3)
    assert "stopped by the time limit" in ran.out + ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@each([node for node in COMMANDS if any(isinstance(p.type, File) for p in node.arguments)])
def test_a_name_need_not_be_in_the_locales_encoding(cli, node):
    words = node.plain_example()
    for place, word in enumerate(words):
        if Path(word).is_file():
            words[place] = str(Path(word).rename(f"\udce9{word}"))
    assert cli(*words).status in ANSWERS
