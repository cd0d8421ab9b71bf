"""A model's search in parts, for `ariane.parallel` to run."""
