"""The subcommands of `ariane sudoku`."""
