"""ariane beside its peers. Each module or package with a `run()` is a suite."""
