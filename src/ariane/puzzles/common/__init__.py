"""What several puzzles share: their three base classes, and some boards and graphs. Private."""
