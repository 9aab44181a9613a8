"""One module a command. Results go to standard output, and all else to standard error."""
