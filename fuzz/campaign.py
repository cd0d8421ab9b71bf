"""Runs a target's cases, and saves and reports those that fail."""

import time

from fuzz.isolation import SANITIZED, first_failure
from fuzz.shrinking import shrink

_MOST_FAILURES = 20
_REPORT_LINES = 40


def failure_of(target, data):
    return first_failure(lambda _: target.check(data), [0])


def run(target, seed, cases, folder):
    """Whether all passed. Each kind of failure is reported once."""
    started, kinds, start = time.monotonic(), [], 0
    while len(kinds) < _MOST_FAILURES and (
        failure := first_failure(lambda n: target.check(target.make(seed, n)), range(start, cases))
    ):
        if failure.kind not in kinds:
            _report(target, seed, failure, folder)
        kinds.append(failure.kind)
        start = failure.number + 1
    done = start if len(kinds) == _MOST_FAILURES else cases
    seconds = time.monotonic() - started
    print(f"{target.name}: {done} cases, {len(kinds)} failed, {seconds:.1f} s", flush=True)
    return not kinds


def _report(target, seed, failure, folder):
    def still_fails(smaller):
        nonlocal failure
        again = failure_of(target, smaller)
        if same := again is not None and again.kind == failure.kind:
            failure = failure._replace(report=again.report)
        return same

    print(f"\nFAILED {target.name}, seed {seed}, case {failure.number}: {failure.kind}")
    data = target.make(seed, failure.number)
    if still_fails(data):
        data = shrink(data, still_fails, target.in_steps)
    else:
        print("It fails only after the cases before it: run the target again with this seed.")
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{target.name}-{seed}-{failure.number}"
    path.write_bytes(data)
    print(*failure.report.splitlines()[:_REPORT_LINES], sep="\n")
    print(f"Input: {data[:600]!r}")
    prefix = "fuzz/sanitized " * SANITIZED
    print(f"Replay: {prefix}.venv/bin/python -m fuzz {target.name} --replay {path}\n", flush=True)
