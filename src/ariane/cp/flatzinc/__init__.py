"""ariane as a solver for MiniZinc: what `ariane flatzinc` runs."""

from ariane.cp.flatzinc.installing import install
from ariane.cp.flatzinc.solving import Options, solve

__all__ = ["Options", "install", "solve"]
