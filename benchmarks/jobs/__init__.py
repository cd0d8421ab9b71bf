"""Everyday optimisation jobs, each stated alike for ariane and for CP-SAT.

A family is a module with a list `JOBS`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ariane as ar

FAMILIES = ("rosters", "selection", "allocation", "routing", "scheduling")


@dataclass(frozen=True)
class Job:
    """Each function fills in an empty model, with an objective. Only they read files."""

    name: str
    ours: Callable[[ar.Model], None]
    theirs: Callable[[Any], None]
    """Takes a `CpModel`."""
