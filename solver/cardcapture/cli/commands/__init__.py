"""One module a command, holding the click command of its name."""
