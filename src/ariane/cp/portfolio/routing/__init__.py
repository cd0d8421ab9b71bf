"""Finds the routing problem in a model, and searches for its routes natively."""
