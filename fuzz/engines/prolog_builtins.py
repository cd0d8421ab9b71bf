"""Every public predicate and function, on arguments of every wrong kind.

A goal may fail, raise a Prolog error or run into its limit. The engine must still work afterwards.
"""

import re

from ariane.prolog import Prolog
from fuzz.mutation import refusable
from tests.support import ROOT

CASES = 50
LIBRARY = ROOT / "src/ariane/prolog/library"
# These reach files by name, or wait.
LEFT_OUT = {"open", "see", "tell", "consult", "reconsult", "[|]", "include", "make", "sleep"}
LEFT_OUT |= {"ensure_loaded", "use_module", "autoload", "reexport", "shell", "exists_source"}
# Each goal comes after these, which make cyclic, attributed and constrained terms.
SETTING = """Cycle = f(Cycle), Ring = [a|Ring], freeze(Frozen, true), Few in 1..5, Many #> Few,
    Open = t(_, 1), length(Long, 300)"""
LEAVES = r"""
    X Y _ X Y _ Cycle Ring Frozen Few Many Open Long a b '' [] {} 'é😀' "" "text" `ab` true fail !
    user user_output inf end_of_file 0 1 2 3 -1 0 1 2 255 256 65536 1114112 55296 2147483648
    1152921504606846975 1152921504606846976 -1152921504606846976 4611686018427387904
    9223372036854775807 -9223372036854775808 18446744073709551616 -100000000000000000000000 0.0 -0.0
    1.5 1.0e308 1.0Inf 1.5NaN "~w~a" "~*c" "~2f~t~20|" '$VAR'(1) p/1 p(_) f() [1,2,3] [a-1,b-2]
    [X,Y] [Few,Many] (1..3) (#=) (<) (@>=) xfy [quoted(true)] [ff,min(Few)]
""".split()  # noqa: SIM905
SHAPES = """
    f({}) g({},{}) [{}] [{},{}] [{}|{}] [[{},{}]] ({})-({}) ({})/({}) ({}):({}) ({})=({}) ({},{})
    ({};{}) ({}:-{}) ({})^({}) ({})..({}) ({})+({}) ({})*({}) (({})#=({})) [max_depth({})] atom({})
""".split()  # noqa: SIM905
FUNCTIONS = r"""
    - + \ abs sign msb succ sqrt exp log sin acos float integer truncate ceiling round random
    float_integer_part * / // mod rem div gcd min max ** ^ >> << /\ \/ xor atan2 copysign
""".split()  # noqa: SIM905
ARGUMENT = r"(?<=[(\[, ])(?:\w+|\[[^][]*\])(?=[])., ]|$)"


def _public_predicates(prolog):
    for path in sorted(LIBRARY.glob("*.pl")):
        if ":- module(" in path.read_text(encoding="utf-8"):
            prolog.once(f"use_module(library({path.stem}))")
    machine = prolog._engine.machine
    for _, name, arity, *_ in machine.predicates("system") + machine.predicates("user"):
        yield name, arity
    for module, name, arity, *_ in machine.predicates(None):
        if module != "system" and machine.predicate("user", name, arity):
            yield name, arity


def _is_safe(name, arity):
    on_disk = "file" in name or "director" in name or (name, arity) == ("append", 1)
    return not (on_disk or name in LEFT_OUT or name.startswith("$"))


ENGINE = Prolog(stack_limit=32 << 20)
PREDICATES = sorted({found for found in _public_predicates(ENGINE) if _is_safe(*found)})
GOAL_FILES = ["goals/core", "goals/libraries", "goals/output", "goals/text", "clpfd/chosen"]
TESTED = [
    line
    for name in GOAL_FILES
    for line in (ROOT / f"tests/prolog/{name}.txt").read_text(encoding="utf-8").splitlines()
    if all(_is_safe(word, 0) for word in re.findall(r"\w+", line)) and re.search(ARGUMENT, line)
]


def make(chance):
    def term(depth):
        if depth == 0 or chance.random() < 0.65:
            return chance.choice(LEAVES)
        return chance.choice(SHAPES).format(term(depth - 1), term(depth - 1))

    def call(name, arity):
        quoted = "'" + name.replace("\\", "\\\\") + "'"
        return f"{quoted}({', '.join(term(2) for _ in range(arity))})" if arity else f"({quoted})"

    def goal():
        if chance.random() < 0.5:  # a right call with one wrong argument gets past the first checks
            line = chance.choice(TESTED).rstrip(".")
            start, end = chance.choice(list(re.finditer(ARGUMENT, line))).span()
            return f"({line[:start]}{term(1)}{line[end:]})"
        if chance.random() < 0.2:
            relation = chance.choice(["=", "=", "==", "@<", "=@=", "=:=", "<"])
            return f"A = {term(1)}, B = {term(1)}, A {relation} B"
        if chance.random() < 0.1:
            return f"X is {call(chance.choice(FUNCTIONS), chance.randint(1, 2))}"
        return call(*chance.choice(PREDICATES)) + chance.choice(["", "", ", garbage_collect"])

    return [goal() for _ in range(20)]


def check(goals):
    prolog = ENGINE.copy()
    for goal in goals:
        with refusable():
            for answer in prolog.query(f"{SETTING}, {goal}", limit=3, node_limit=5000, timeout=0.5):
                repr(answer)
    assert prolog.once("system:atom_length(abc, N)")["N"] == 3
