"""The messages for the errors that the native parser finds."""

import re

from ariane.cp.flatzinc.registry import PREDICATES

_FLOAT = re.compile(r"[0-9](\.[0-9]|[eE][-+]?[0-9])")
_NO_FLOATS = "ariane solves problems on integers and Booleans only"
_ELSEWHERE = "flatten the model for ariane, with `minizinc --solver ariane -c`"
_TYPES = {
    "int": "an integer constant",
    "bool": "true or false",
    "set": "a constant set of integers",
    "var int": "an integer variable",
    "var bool": "a Boolean variable",
    "int[]": "an array of integer constants",
    "bool[]": "an array of Boolean constants",
    "set[]": "an array of constant sets",
    "var int[]": "an array of integer variables",
    "var bool[]": "an array of Boolean variables",
}
_CAUSES = {
    "item": (
        "expected {subject}, not {shown}. If this is a MiniZinc model, "
        "run it with `minizinc --solver ariane`"
    ),
    "misplaced": "expected {subject} at {shown}",
    "unended": "expected ';' after {shown}",
    "unfinished": "the annotation is unfinished: {shown}",
    "large": "{shown} is too large: integers lie within ±2^62",
    "twice": "{subject} is declared twice",
    "undeclared": "{subject} is not declared",
    "valueless": "{subject} needs a value",
    "index": "{subject} has {found} elements, so it must be indexed by 1..{found}",
    "float variable": f"{{subject}} is a float variable; {_NO_FLOATS}",
    "set variable": f"{{subject}} is a set variable; to have it made of Booleans, {_ELSEWHERE}",
    "unknown": f"the constraint {{subject}} is unknown; {_ELSEWHERE}",
    "lengths": "its arrays must be equally long, but have {subject} and {found} elements",
    "coefficients": "the coefficients are too large",
    "goal": "a solve item ends with satisfy, minimize x or maximize x",
    "after": "the solve item must be the last, but {shown} follows",
    "unsolved": "the file ends without a solve item, such as `solve satisfy;`",
}


def cause_of(code: str, subject: str, found: str) -> str:
    words = " ".join(found.split())
    shown = repr(words if len(words) <= 60 else f"{words[:57]}...") if words else "nothing"
    if code == "type":
        floats = f"; {_NO_FLOATS}, not floats" if _FLOAT.search(found) else ""
        return f"expected {_TYPES[subject]}, not {shown}{floats}"
    if code == "arguments":
        forms = (f"{subject}({', '.join(known.types)})" for known in PREDICATES[subject])
        return f"expected {' or '.join(forms)}, not {shown}"
    if code == "unknown" and "float" in subject:
        return f"{subject} is a constraint on floats; {_NO_FLOATS}"
    return _CAUSES[code].format(subject=subject, found=found, shown=shown)
