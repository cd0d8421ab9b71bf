from ariane import Trace
from ariane.puzzles.colouring import Colouring

borders = {
    "WA": ["NT", "SA"],
    "NT": ["Q", "SA"],
    "Q": ["NSW", "SA"],
    "NSW": ["V", "SA"],
    "V": ["SA"],
    "T": [],
}
puzzle = Colouring(borders, colours=3)
trace = Trace()
solutions = puzzle.solutions(method="backtrack", trace=trace)
map(puzzle.draw, solutions)
