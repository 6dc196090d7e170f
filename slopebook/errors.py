"""An author's mistakes, each with its place and cause."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Problem(NamedTuple):
    """`file` is relative to the project, with forward slashes. An empty file or a line of 0 is not known yet."""

    message: str
    file: str = ""
    line: int = 0
    severity: Literal["error", "warning", "note"] = "error"

    def at(self, file: str, line: int) -> "Problem":
        """Place the problem, unless it has a place already."""
        return self if self.file else self._replace(file=file, line=line)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file or "slopebook"

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.message}"


class Mistake(Exception):
    """Something that the author can put right. A bare message takes the place of the expression that raised it."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = [Problem(p) if isinstance(p, str) else p for p in problems]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def suggest(name: str, valid: Iterable[str]) -> str:
    """The tail of a message about an unknown name: the nearest valid one, or a short list of them all."""
    from difflib import get_close_matches

    folded = {option.casefold(): option for option in valid}
    if nearest := get_close_matches(name.casefold()[:100], folded, n=1):
        return f'; did you mean "{folded[nearest[0]]}"?'
    return f"; choose from {', '.join(folded.values())}" if 0 < len(folded) <= 16 else ""
