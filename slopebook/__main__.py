"""`python -m slopebook`, for where the command is not on the path."""

from slopebook.cli import run

if __name__ == "__main__":
    run()
