"""A suite is a module with a `run(bench)`. Its docstring is its note on the page."""

NAMES = (
    "constraints",
    "minizinc",
    "challenge",
    "optimisation",
    "routing",
    "sudoku",
    "queens",
    "puzzles",
    "sat",
    "prolog",
    "clpfd",
    "prolog_text",
    "search",
    "tiles",
    "games",
    "graphs",
    "parallel",
    "viewer",
    "tracing",
    "scaling",
)
