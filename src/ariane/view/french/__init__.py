"""The French for each of our English templates. `{}` takes the next value, `{1}` the second."""

from ariane.view.french.engines import ENGINES
from ariane.view.french.page import PAGE
from ariane.view.french.pictures import PICTURES, PLURALS
from ariane.view.french.sudoku import SUDOKU

__all__ = ["FRENCH", "PLURALS"]

FRENCH = PAGE | PICTURES | ENGINES | SUDOKU
