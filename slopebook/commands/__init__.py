"""One module for each command; its `run` takes the parsed options and gives the exit status."""
