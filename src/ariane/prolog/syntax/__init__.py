"""Prolog text to terms and back. Nothing here needs an engine."""
