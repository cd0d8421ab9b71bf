"""Targets whose case is a list of steps, for the submodules of `ariane._core`."""
