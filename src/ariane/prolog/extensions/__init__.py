"""The Python halves of libraries. Each is imported when its library is first loaded."""
