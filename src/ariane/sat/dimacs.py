"""DIMACS CNF, as people really write it.

Native code scans the numbers. This module reads the other lines, and settles the two ambiguities
that can change an answer: whether a line that lacks its 0 ends a clause, and whether a lone 0 is
one.
"""

import re
import warnings
from dataclasses import dataclass

from ariane._core.sat import Scanner
from ariane.base import Budget, InputError, InputWarning, brief
from ariane.base.files import Target, writing
from ariane.base.numerals import in_ascii
from ariane.base.text import Sizes, Source, TextFile
from ariane.sat.formula import HIGHEST_VARIABLE, Clauses, Formula

SIZES = Sizes(megabytes=16_384)

_HEADER = re.compile(r"p\s*cnf\s+(\d{1,30})\s+(\d{1,30})(\s+0)?(\s+c\b.*)?", re.ASCII | re.I)
_OTHER_FORMAT = re.compile(r"p\s+(?!cnf\b)([a-z]\S*)", re.I)
_PROJECTION = re.compile(
    r"^[ \t]*c[ \t]+(?:p[ \t]+show\b(.*)|ind((?:[ \t]+\d+)*[ \t]+0)[ \t]*$)", re.M
)
_INTEGER = re.compile(r"[-+]?0*[1-9]\d*", re.ASCII)
_LITERALS_PER_WRITE = 1 << 16


def read(source: Source) -> Formula:
    """The formula in a DIMACS file: a path, "-" or an open file, compressed or not.

    A missing or wrong header gives an `InputWarning`. Of two ways to read a file, the one that
    agrees with the header's clause count is taken, with a warning. `InputError` names the line of
    a stray token, or says why no reading could be chosen. Comments may hold any bytes. Lines
    `c p show 1 2 0` or `c ind 1 2 0` give the formula's `over`.
    """
    return _Reader(TextFile(source, SIZES)).read()


def read_within(source: Source, budget: Budget) -> Formula:
    """`read`, on a budget's clock. Raises `Stopped`."""
    with budget:
        return _Reader(TextFile(source, SIZES, budget=budget)).read()


def parse(text: str) -> Formula:
    """`read`, for the content of a file.

    >>> parse("p cnf 3 2\\n1 -3 0\\n2 3 -1 0")
    Formula([[1, -3], [2, 3, -1]], variables=3)
    """
    return _Reader(TextFile.of(text)).read()


def parse_clause(text: str) -> list[int]:
    """One clause, with or without its closing 0. Anything else raises `InputError`.

    >>> parse_clause("1 -5 4 0")
    [1, -5, 4]
    """
    tokens = text.split()
    if tokens[-1:] == ["0"]:
        tokens.pop()
    for token in tokens:
        if token == "0":
            raise InputError("a 0 ends the clause, but more follows it")
        if not _INTEGER.fullmatch(token) or len(token) > 30 or abs(int(token)) > HIGHEST_VARIABLE:
            raise InputError(_complaint_about(token))
    return [int(token) for token in tokens]


def write(formula: Clauses, target: Target, *, comment: str = "") -> None:
    """Write strict DIMACS to a path, "-" or an open file. A failure leaves an old file as it was.

    >>> write([[1, -3], [2]], "-", comment="two clauses")
    c two clauses
    p cnf 3 2
    1 -3 0
    2 0
    """
    packed = formula if isinstance(formula, Formula) else Formula(formula)
    with writing(target) as put:
        for line in comment.splitlines():
            put(f"c {line}\n".encode())
        put(f"p cnf {packed.variables} {len(packed)}\n".encode())
        if packed.over is not None:
            put(" ".join(["c p show", *map(str, packed.over), "0\n"]).encode())
        for start in range(0, packed._cnf.size, _LITERALS_PER_WRITE):
            put(packed._cnf.text(start, start + _LITERALS_PER_WRITE))


def _complaint_about(token: str) -> str:
    if _INTEGER.fullmatch(token):
        return f"{brief(token)} is beyond the highest variable, {HIGHEST_VARIABLE:,}"
    return f"stray token {brief(token)!r}: a clause is non-zero integers, then 0"


def _clauses(count: int) -> str:
    return f"{count:,} clause{'s' * (count != 1)}"


@dataclass(frozen=True)
class _Header:
    variables: int
    clauses: int
    line: int


@dataclass(frozen=True)
class _Reading:
    by_lines: bool
    keeps_empty: bool
    clauses: int

    def __str__(self) -> str:
        way = "if line ends close clauses too" if self.by_lines else "read by its zeros"
        return f"{_clauses(self.clauses)} {way}{'' if self.keeps_empty else ' without lone zeros'}"


class _Reader:
    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._scanner = Scanner()
        self._header: _Header | None = None
        self._header_line: int | None = None
        self._end_line: int | None = None
        self._warnings: list[InputWarning] = []
        self._over: dict[int, int] | None = None  # each variable, with its line

    def read(self) -> Formula:
        for first_line, block in self._file.blocks(checked=False):
            if "show" in block or "ind" in block:
                self._read_projections(block, first_line)
            if self._end_line is not None:
                self._read_trailer(block, first_line)
            else:
                self._read_block(in_ascii(block).encode(errors="replace"))
        reading = self._choose_reading()
        cnf = self._scanner.finish(reading.by_lines, reading.keeps_empty)
        self._check_header(cnf.clauses, cnf.highest)
        for warning in self._warnings:
            warnings.warn(warning, stacklevel=3)
        formula = Formula._of(cnf, self._header.variables if self._header else 0)
        if self._over and (highest := max(self._over)) > formula.variables:
            cause = f"variable {highest} is shown, but there are {formula.variables:,}"
            raise self._file.error(cause, self._over[highest])
        formula.over = None if self._over is None else list(self._over)
        return formula

    def _read_projections(self, block: str, line: int) -> None:
        """The model counting competition's `c p show`, and the older `c ind`."""
        offset = 0
        for found in _PROJECTION.finditer(block):
            line, offset = line + block.count("\n", offset, found.start()), found.start()
            try:
                shown = parse_clause(found[1] or found[2] or "")
            except InputError:
                shown = [0]
            if min(shown, default=1) < 1:
                raise self._file.error("expected variables without signs, then 0", line)
            self._over = self._over or {}
            self._over.update(dict.fromkeys(shown, line))

    def _warn(self, cause: str, line: int | None = None) -> None:
        self._warnings.append(InputWarning(cause, self._file.name, line))

    def _read_block(self, block: bytes) -> None:
        offset = 0
        while (offset := self._scanner.scan(block, offset)) < len(block):
            number = self._scanner.line
            start, end = block.rfind(b"\n", 0, offset) + 1, block.index(b"\n", offset)
            line = block[start:end].decode().strip()
            if "\0" in line:
                cause = "this is not plain text; a compressed file's name ends in .gz, .bz2 or .xz"
                raise self._file.error(cause, number)
            if line == "%":  # SATLIB's end mark
                self._end_line = number
                self._read_trailer(block[end:].decode(), number)
                return
            if line.startswith("```"):
                offset = end
                continue
            if not re.match(r"p(\s|cnf|$)", line, re.I):
                token = re.split(rb"\s", block[offset:end], maxsplit=1)[0].decode()
                column = len(block[start:offset].decode()) + 1
                raise self._file.error(_complaint_about(token), number, column)
            self._read_header(line, number)
            offset = end

    def _read_header(self, line: str, number: int) -> None:
        if other := _OTHER_FORMAT.match(line):
            raise self._file.error(f"the header says {brief(other[1])!r}, not 'cnf'", number)
        if self._header_line is not None:
            cause = f"a second header, after that of line {self._header_line}; split the file"
            raise self._file.error(cause, number)
        self._header_line = number
        if found := _HEADER.fullmatch(line):
            self._header = _Header(min(int(found[1]), HIGHEST_VARIABLE), int(found[2]), number)
        else:
            self._warn("ignoring the header, which should be 'p cnf VARIABLES CLAUSES'", number)

    def _read_trailer(self, text: str, first_line: int) -> None:
        for number, line in enumerate(text.split("\n"), first_line):
            if line.strip() not in ("", "0") and not line.lstrip().startswith(("c", "```")):
                cause = f"the % on line {self._end_line} ends the formula, but more follows"
                raise self._file.error(cause, number)

    def _readings(self) -> list[_Reading]:
        """The ways to read the file that differ, the standard one first."""
        scanner = self._scanner
        standard = scanner.zeros + scanner.open
        return [
            _Reading(by_lines, keeps_empty, standard + added - dropped)
            for by_lines, added in ((False, 0), (True, scanner.breaks))
            for keeps_empty, dropped in ((True, 0), (False, scanner.empties))
            if (added or not by_lines) and (dropped or keeps_empty)
        ]

    def _choose_reading(self) -> _Reading:
        scanner = self._scanner
        readings = self._readings()
        promised = self._header.clauses if self._header else None
        reading = next((each for each in readings if each.clauses == promised), None)
        if reading is None and not scanner.zeros:
            reading = readings[-1]  # with no zero anywhere, only line ends can be meant
        if reading is None and self._header is None and readings[-1].clauses == 0:
            reading = readings[0]  # nothing but empty clauses
        if reading is None and len(readings) > 1:
            raise self._refusal(readings)
        reading = reading or readings[0]
        agrees = ", which agrees with the header" if reading.clauses == promised else ""
        if reading.by_lines:
            cause = f"a closing 0 is missing here; taking line ends to close clauses{agrees}"
            self._warn(cause, scanner.first_break_line)
        elif scanner.open:
            self._warn("the last clause has no closing 0; the file may be cut short")
        if not reading.keeps_empty:
            cause = f"taking a lone 0 as a slip and not as an empty clause{agrees}"
            self._warn(cause, scanner.first_empty_line)
        return reading

    def _refusal(self, readings: list[_Reading]) -> InputError:
        scanner = self._scanner
        doubt = "this line has no closing 0" if scanner.breaks else "this 0 closes no clause"
        header = (
            f"the header says {self._header.clauses:,}" if self._header else "no header decides"
        )
        return self._file.error(
            f"{doubt}, so the file has {', or '.join(map(str, readings))}, and {header}; "
            "mend the clauses, or give their number in 'p cnf VARIABLES CLAUSES'",
            scanner.first_break_line or scanner.first_empty_line,
        )

    def _check_header(self, clauses: int, highest: int) -> None:
        header = self._header
        if self._header_line is None:
            empty = "" if clauses else ", and no clause: is the file empty by mistake?"
            self._warn(f"no header 'p cnf VARIABLES CLAUSES'{empty}")
        if header and header.clauses != clauses:
            cause = f"the header says {_clauses(header.clauses)}, but the file has {clauses:,}"
            self._warn(cause, header.line)
        if header and header.variables < highest:
            cause = f"the header says {header.variables:,} variables, but variable {highest} occurs"
            self._warn(cause, header.line)
