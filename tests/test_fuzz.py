"""The fuzzers notice each kind of fault, shrink its input and go on."""

import os
from types import SimpleNamespace

import pytest

pytest.importorskip("resource", reason="the fuzzers need a POSIX system")

from fuzz import campaign, isolation
from fuzz.targets import Target

# Forking is safe here, whatever threads other tests have left: the child only runs `check`.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


def spin():
    while True:
        pass


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda: [][0], "RAISED IndexError"),
        (lambda: os.kill(os.getpid(), 9), "Killed"),
        (spin, "it hangs"),
    ],
)
def test_a_fault_is_reported_once_with_its_smallest_input(
    fault, words, tmp_path, capsys, monkeypatch
):
    if fault is spin:
        monkeypatch.setattr(isolation, "SECONDS_FOR_A_CASE", 0.1)
    module = SimpleNamespace(
        make=lambda chance: chance.choice([b"fine", b"a\nb!"]),
        check=lambda data: b"!" in data and fault(),
    )
    target = Target("planted", module, in_steps=False)
    bad = [number for number in range(5) if b"!" in target.make(7, number)]
    assert not campaign.run(target, 7, 5, tmp_path)
    (saved,) = tmp_path.iterdir()
    assert saved.read_bytes() == b"!"
    out = capsys.readouterr().out
    assert f"seed 7, case {bad[0]}: {words}" in out
    assert f"--replay {saved}" in out
    assert f"5 cases, {len(bad)} failed" in out
