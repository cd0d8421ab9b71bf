"""One module per command, named after it; each defines `command`."""
