"""The choice between vector and portable kernels. Tests marked `both_kernels` run with each."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ariane import _core
from fuzz.targets import Target
from tests.support import kernels


def test_the_vector_kernels_are_chosen_where_the_processor_has_them():
    description = Path("/proc/cpuinfo")
    if not description.exists():
        pytest.skip("the system does not describe its processor")
    with kernels("vector"):
        assert _core.has_avx2() == (
            {"avx2", "bmi2"} <= set(re.split(r"\s", description.read_text()))
        )


@pytest.mark.parametrize(("setting", "portable"), [("1", True), ("0", False), ("", False)])
def test_the_environment_chooses_when_a_process_starts(setting, portable):
    command = [sys.executable, "-c", "from ariane import _core; print(_core.has_avx2())"]
    said = subprocess.check_output(
        command, env=os.environ | {"ARIANE_PORTABLE": setting}, text=True
    )
    with kernels("vector"):
        assert said.strip() == str(_core.has_avx2() and not portable)


@pytest.mark.parametrize("name", ["queens_kernel", "sudoku_kernel", "floyd_kernel"])
def test_both_kinds_give_the_same_answers_for_the_same_work(name):
    target = Target.named(name)
    for number in range(20):
        target.check(target.make(0, number))
