"""Makes a failing input small, by leaving out ever smaller runs of it (Zeller's ddmin)."""

import time

_SECONDS = 8


def shrink(data, still_fails, by_lines_only):
    deadline = time.monotonic() + _SECONDS

    def fewest(parts):
        length = len(parts)
        while length := length // 2:
            for start in reversed(range(0, len(parts), length)):
                rest = parts[:start] + parts[start + length :]
                if time.monotonic() < deadline and still_fails(b"".join(rest)):
                    parts = rest
        return b"".join(parts)

    data = fewest(data.splitlines(keepends=True))
    if by_lines_only:
        return fewest(data.splitlines(keepends=True))
    return fewest([bytes([byte]) for byte in data])
