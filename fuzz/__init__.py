"""Seeded fuzzers for every reader of users' files and for every native engine.

A target is a module with `make(chance)`, which draws a case, `check(case)`, which raises if ariane
mishandles it, and `CASES`, how many make a round. In `readers/` a case is the bytes of a file. In
`engines/` it is a list of steps in JSON, any of which can be left out.

Faults in C++ kill the process, so cases are run and shrunk in child processes. That is why this
is not written with Hypothesis.
"""
