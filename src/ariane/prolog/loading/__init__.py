"""From source files to clauses."""
