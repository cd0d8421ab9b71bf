"""Engines in a process whose address space is capped, as by `ulimit -v`."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

START = '''
import resource
from ariane.prolog import Prolog

p = Prolog()
p.consult_text("""
    :- use_module(library(clpfd)).
    :- table counted/1.
    :- dynamic fact/2.
    counted(0).
    counted(N) :- counted(M), N is M + 1.
    deeper :- deeper, deeper.
    longer(List) :- longer([x|List]).
    wider :- ( true ; true ), wider.
    sliced :- sub_atom(hello, _, 1, _, _), sliced.
    doubled(Text) :- string_concat(Text, Text, Twice), doubled(Twice).
    chained(X) :- Y #= X + 1, chained(Y).
    stored :- between(1, inf, N), assertz(fact(N, N)), fact(_, N), fact(N, _), fail.
    ordinary(Sum) :- numlist(1, 100000, List), msort(List, Sorted), sum_list(Sorted, Sum).
""")
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
assert in_use < 1 << 30
resource.setrlimit(resource.RLIMIT_AS, (in_use + (80 << 20),) * 2)
'''
RUNAWAYS = [
    "deeper",
    "longer([])",
    "wider",
    "sliced",
    "doubled(a)",
    "chained(_)",
    "counted(_)",
    "findall(N, between(1, inf, N), _)",
    "with_output_to(string(_), (repeat, tab(100000), fail))",
]


def capped(code):
    if "asan" in os.environ.get("LD_PRELOAD", ""):
        pytest.skip("AddressSanitizer needs terabytes of addresses")
    ran = subprocess.run([sys.executable, "-c", START + code], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout.splitlines()


def test_a_runaway_program_raises_an_error_and_the_engine_goes_on():
    lines = capped(f"""
for goal in {RUNAWAYS}:
    caught = p.once(f"catch({{goal}}, error(Error, _), true)")["Error"]
    print(caught, p.once("ordinary(Sum)")["Sum"])
""")
    assert lines == ["resource_error(memory) 5000050000"] * len(RUNAWAYS)


def test_a_database_that_filled_the_memory_can_be_emptied_and_used_again():
    """The C library may keep the memory of clauses for other clauses, so the stacks get none."""
    lines = capped("""
print(p.once("catch(stored, error(Error, _), retractall(fact(_, _)))")["Error"])
print(p.once("forall(between(1, 10000, N), assertz(fact(N, N))), fact(9999, X)")["X"])
""")
    assert lines == ["resource_error(memory)", "9999"]


def test_many_engines_fit_and_one_that_is_dropped_is_freed_at_once():
    lines = capped("""
import gc
gc.disable()
alive = [p.copy() for _ in range(15)]
print(sum(Prolog().once("length(_L, 20000), length(_L, N)")["N"] for _ in range(100)))
print({twin.once("X #= 1 + 2")["X"] for twin in alive})
""")
    assert lines == ["2000000", "{3}"]
