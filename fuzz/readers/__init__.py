"""Targets whose case is a file. A reader may refuse one, but only by an `ArianeError`."""
