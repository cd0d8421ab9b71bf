"""Strategies that search one flat model, and the portfolio in which they take turns."""
