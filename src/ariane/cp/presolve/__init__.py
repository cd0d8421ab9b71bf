"""Presolve: small passes that make a flat model easier to search. passes.py runs them."""
