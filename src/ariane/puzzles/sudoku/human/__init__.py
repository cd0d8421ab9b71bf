"""Solving as a person does, with pencil marks and named techniques."""
