"""ariane as a solver for MiniZinc: what `ariane flatzinc` runs."""

from typing import TYPE_CHECKING

from ariane.base.lazy import on_first_use

__all__ = ["Options", "install", "solve"]

if TYPE_CHECKING:
    from ariane.cp.flatzinc.installing import install
    from ariane.cp.flatzinc.solving import Options, solve
else:
    __getattr__, __dir__ = on_first_use(
        __name__, {"Options": "solving", "install": "installing", "solve": "solving"}
    )
