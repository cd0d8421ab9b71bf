from ariane import Trace
from ariane.puzzles import sudoku

grid = sudoku.parse("""
    25. .3. 9.1
    .1. ..4 ...
    4.7 ... 2.8
    ..5 2.. ...
    ... .98 1..
    .4. ..3 ...
    ... 36. .72
    .7. ... ..3
    9.3 ... 6.4
""")
print(sudoku.hint(grid).text)
trace = Trace(limit=500)
[grid, sudoku.solve(grid, method="backtrack", trace=trace).solution]
