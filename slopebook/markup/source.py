"""A page's file: its front matter and its text."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec

from slopebook.catalogue import Declared
from slopebook.data.document import parse
from slopebook.data.text import decode
from slopebook.errors import Mistake, Problem
from slopebook.project import Project

LARGEST_PAGE = 2_000_000

_OPENING = re.compile(r"\s*^---[ \t]*\n", re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


class Front(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    summary: str = ""
    draft: bool = False
    listed: bool = True
    solutions: bool = True
    datasets: Any = None


@dataclass(frozen=True)
class Source:
    """The front matter is blanked in `text`, so that every line keeps its number."""

    front: Front
    datasets: Declared
    text: str
    problems: tuple[Problem, ...] = ()

    def line_of(self, fragment: str) -> int:
        found = [i for form in (f"({fragment}", f'"{fragment}', fragment) if (i := self.text.find(form)) >= 0]
        return self.text.count("\n", 0, found[0]) + 1 if found else 1


def read_text(project: Project, file: str) -> str:
    content = project.read(file)
    if len(content) > LARGEST_PAGE:
        raise Mistake(Problem(f"a page is limited to {LARGEST_PAGE // 10**6} MB", file, 1))
    return decode(content, file)


def read_source(project: Project, file: str) -> Source:
    text = read_text(project, file)
    opening = _OPENING.match(text)
    if not opening:
        return Source(Front(), Declared(), text)
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        raise Mistake(Problem("the front matter is never closed by a line of ---", file, 1))
    document = parse(text[opening.end() : closing.start()], file, opening[0].count("\n") + 1)
    body = "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]
    datasets = Declared.of(document.child("datasets"))
    try:
        return Source(document.convert(Front), datasets, body)
    except Mistake as mistake:
        return Source(Front(), datasets, body, tuple(mistake.problems))
