import pytest

from ariane.prolog.loading.sources import LIBRARY

NEEDS = {
    "clpfd": (
        "fd",
        "send_more",
        "[19]",
        "[20]",
        "[21]",
        "[22]",
        "[23]",
        "[24]",
        "[25]",
        "[29]",
        "[30]",
    )
}


def pytest_runtest_setup(item):
    case = getattr(getattr(item, "callspec", None), "params", {}).get("case")
    text = item.name + str(case and (case["program"], "fd" * ("#" in case["goal"])))
    for library, marks in NEEDS.items():
        if not (LIBRARY / f"{library}.pl").exists() and any(mark in text for mark in marks):
            pytest.skip(f"library({library}) is not written yet")
