"""The problems that the suites pose: in Python here, and in MiniZinc beside."""
