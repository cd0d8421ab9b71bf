"""The classic puzzles, one module each: a short use of an engine, a checker and a drawing."""
