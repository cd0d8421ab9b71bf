"""Measures ariane beside its peers, and writes docs/performance.md."""
