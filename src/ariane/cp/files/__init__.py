"""Models as files: JSON, which loads again and runs no code, and FlatZinc for other solvers."""

import os
from pathlib import PurePath

from ariane.base import InputError
from ariane.base.files import Target


def is_flatzinc(target: Target) -> bool:
    """An open file, and standard output, get JSON."""
    if not isinstance(target, str | os.PathLike) or target == "-":
        return False
    suffix = PurePath(target).suffix.lower()
    if suffix not in (".json", ".fzn"):
        raise InputError(
            "a model's file ends in .json, to be loaded again, or in .fzn for FlatZinc",
            os.fspath(target),
        )
    return suffix == ".fzn"
