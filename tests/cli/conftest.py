import shutil
from pathlib import Path

import pytest

from ariane import Trace, search


@pytest.fixture(scope="session")
def example_files(tmp_path_factory):
    """The files that the examples of --help name."""
    folder = tmp_path_factory.mktemp("examples")
    shutil.copytree(Path(__file__).parent / "files", folder, dirs_exist_ok=True)
    trace = Trace()
    search.bfs(0, lambda n: [n + 1], 2, trace=trace)
    trace.save(folder / "search.json")
    return folder


@pytest.fixture(autouse=True)
def folder(example_files, tmp_path, monkeypatch):
    """Each test works in a copy of them, which is its home and its temporary folder too."""
    shutil.copytree(example_files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "APPDATA", "TMPDIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path
