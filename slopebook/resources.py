"""Where the theme and the course that ship with Slopebook lie: inside a wheel, or beside the package in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
THEME = BUNDLED / "theme"
COURSE = BUNDLED / "content"
