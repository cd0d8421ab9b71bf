import io
import signal
import sys

import pytest

from ariane.cli.app import run
from tests.support import Ran, kernels

pytest_plugins = ["tests.browsers"]


def pytest_configure():
    """A shell starts a background job deaf to Ctrl-C, and the tests that send one would hang."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command line in this process: `cli("queens", 8, "--json", stdin="...")`."""
    monkeypatch.setenv("ARIANE_DEBUG", "1")

    def call(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture(params=["vector", "portable"])
def each_kind_of_kernel(request):
    with kernels(request.param):
        yield
