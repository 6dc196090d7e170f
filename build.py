"""Build this checkout's course; any other Slopebook command passes through, as in `python build.py serve`."""

import sys
from pathlib import Path

from slopebook.cli import run

if __name__ == "__main__":
    run(sys.argv[1:] or ["build"], project=Path(__file__).parent)
