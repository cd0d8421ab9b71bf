from ariane import Trace
from ariane.puzzles.french import Tagging

puzzle = Tagging("DET/PRO ADJ/NOM V/NOM DET/PRO V/NOM")
trace = Trace()
map(" ".join, puzzle.solutions(method="backtrack", trace=trace))
