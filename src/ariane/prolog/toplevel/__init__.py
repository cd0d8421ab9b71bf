"""The interactive toplevel, and what runs before it."""
