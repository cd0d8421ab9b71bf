"""The race on models of the MiniZinc Challenge: `python -m benchmarks.challenge --help`."""
