"""One module per command, named after it; each defines `command`."""

COMPLETION_VARIABLE = "_ARIANE_COMPLETE"

SUMMARIES = {
    "camps": "Reach the last camp in the fewest days, stocking food.",
    "completion": "Print a script for your shell's Tab key.",
    "cryptarithm": "Find the digits that letters stand for, as in SEND+MORE=MONEY.",
    "flatzinc": "Solve a FlatZinc file, or make ariane a solver of MiniZinc.",
    "french": "Derive a French word, or choose a sentence's tags.",
    "game": "Play or solve a game, or evaluate a game tree.",
    "graph": "Find paths, orders, cycles and colourings of a graph.",
    "knight": "Take a knight through every square of a board.",
    "leap": "Swap black and white pieces through the gap between them.",
    "magic": "Fill a figure so that all its lines have the same sum.",
    "maze": "Find the shortest way through a maze.",
    "prolog": "Load Prolog programs and answer queries.",
    "queens": "Place queens so that none attacks another.",
    "river": "Ferry crocodiles and sheep across a river.",
    "rooks": "Place rooks so that none attacks another.",
    "sat": "Solve a Boolean formula in a DIMACS file, or generate one.",
    "solve": "Solve a model that Model.save wrote as JSON.",
    "sudoku": "Solve, explain, make and print Sudokus.",
    "table": "Fill a table to meet given row and column sums.",
    "tiles": "Solve sliding tiles in the fewest moves.",
    "view": "Reopen a search that was saved.",
}
