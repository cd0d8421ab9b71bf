import subprocess
from pathlib import Path

import pytest

from ariane.prolog import Prolog
from tests.support import program

OUTCOME = Path(__file__).with_name("outcome.pl")


@pytest.fixture(scope="session")
def prolog():
    engine = Prolog()
    engine.consult(OUTCOME)
    return engine


@pytest.fixture(scope="session")
def ours(prolog):
    """The outcome of a query, as one line."""
    return lambda query: prolog.once("outcome(Text, Line)", Text=query, timeout=20)["Line"]


@pytest.fixture(scope="session")
def agree(ours):
    """Check that SWI-Prolog gives the same answers and residual goals, in the same order."""

    def check(queries):
        command = [program("swipl"), "-q", "-g", "main", "-t", "halt", OUTCOME]
        ran = subprocess.run(
            command,
            input="\n".join(queries),
            text=True,
            capture_output=True,
            check=True,
            timeout=30,
        )
        theirs = zip(queries, ran.stdout.splitlines(), strict=True)
        differing = [(query, ours(query), line) for query, line in theirs if ours(query) != line]
        assert not differing, "\n".join("\n  ".join(case) for case in differing[:5])

    return check
