"""What engines and puzzles report: the labels of branches, and why a node ends."""

ENGINES = {
    "start": "départ",
}
