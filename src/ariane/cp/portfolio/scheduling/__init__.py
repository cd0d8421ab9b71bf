"""What the portfolio knows of schedules and packings: local searches, and redundant constraints."""
