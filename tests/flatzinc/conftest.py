import pytest


@pytest.fixture
def fzn(cli):
    """Run `ariane flatzinc` on a text: `fzn("solve satisfy;", "-a")`."""
    return lambda text, *flags: cli("flatzinc", *flags, "-", stdin=text)
