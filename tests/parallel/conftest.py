from itertools import count

import pytest

from ariane.parallel import estimates


@pytest.fixture
def probes(monkeypatch):
    """`probes(n)` has an estimate take n whole parts, however slow or fast the machine is."""

    def allow(n):
        clock = count(step=estimates._SECONDS / n)
        monkeypatch.setattr(estimates, "perf_counter", lambda: next(clock))
        monkeypatch.setattr(estimates, "_SECONDS_A_TRY", 1000)

    return allow
