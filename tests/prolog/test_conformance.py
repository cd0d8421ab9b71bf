"""The shared cases and toplevel transcripts, which record what SWI-Prolog printed."""

import json
import re
import sys

import pytest

from tests.support import shared

FOLDER = shared("prolog")
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]
GAPS = [json.loads(line) for line in (FOLDER / "gaps.jsonl").read_text("utf-8").splitlines()]
TRANSCRIPTS = re.findall(
    r"^## (\d+)\. [^\n]*\n\n(?:Program: `(.*?)`\n\n)?```\n(.*?)```",
    (FOLDER / "toplevel.md").read_text("utf-8"),
    re.MULTILINE | re.DOTALL,
)


def test_none_is_overlooked():
    assert (len(CASES), len(GAPS), len(TRANSCRIPTS)) == (201, 43, 32)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(cli, monkeypatch, case):
    monkeypatch.chdir(FOLDER)
    files = [f"programs/{case['program']}"] if case["program"] else []
    ran = cli("prolog", "-q", "-g", case["goal"], "-t", "halt", *files)
    assert (ran.out, ran.status) == (case["stdout"], 0), ran.err


@pytest.mark.parametrize("case", GAPS, ids=lambda case: case["id"])
def test_case_with_its_own_program(cli, tmp_path, case):
    (file := tmp_path / "case.pl").write_text(case["text"] or "", encoding="utf-8")
    ran = cli("prolog", "-q", "-g", case["goal"], "-t", "halt", file)
    assert (ran.out, ran.status) == (case["stdout"], 0), ran.err


def typed(transcript):
    """The queries, and the keys pressed after their answers."""
    for line in transcript.splitlines():
        if line.startswith("?- "):
            yield line[3:] + "\n"
        elif line.endswith((" ;", " .")):
            yield ";\n" if line.endswith(";") else "\n"


def behaviour(text):
    """Without what the transcripts say is not to be reproduced: frames, folders and figures."""
    text = re.sub(r"(?m)^ERROR: ( +\[\d+\] .*|Note: .*|Re-run .*|In:|)\n", "", text)
    text = re.sub(r"(?m)^% [\d,]+ inferences, .* CPU in .* seconds \(.* Lips\)$", "% timed", text)
    return text.replace(f"{(FOLDER / 'programs').resolve()}/", "").rstrip("\n")


@pytest.mark.parametrize(("number", "file", "text"), TRANSCRIPTS, ids=[t[0] for t in TRANSCRIPTS])
def test_transcript(cli, monkeypatch, number, file, text):
    monkeypatch.chdir(FOLDER / "programs")
    monkeypatch.setattr(sys, "stderr", sys.stdout)
    ran = cli("prolog", "-q", *[file] * bool(file), stdin="".join(typed(text)))
    assert behaviour(ran.out) == behaviour(re.sub(r"(?m)^\?- .*\n", "", text))
    assert ran.status == 0
