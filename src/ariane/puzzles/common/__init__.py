"""What several puzzles share: their base classes, strategies and boards. Private."""
