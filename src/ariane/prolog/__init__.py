"""A Prolog with CLP(FD) that gives SWI-Prolog's answers."""
