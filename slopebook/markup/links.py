"""The author's own links and images: point them at the output, and note what they need."""

import posixpath
import re
from collections.abc import Callable
from html import unescape
from urllib.parse import quote, unquote, urlsplit

from markupsafe import escape

from slopebook.errors import Mistake, Problem
from slopebook.markup.tokens import TOKEN, Tokens
from slopebook.page import ROOT, Link
from slopebook.project import Project, in_content

SCHEMES = ("http", "https", "mailto", "tel")
DATA_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".prn", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".yml")
HANDOUTS = "content/handouts/"

_ELEMENT = re.compile(r"<([A-Za-z][\w-]*)(\s[^<>]*)>")
_ADDRESS = re.compile(r"""(\s(?:href|src|poster))\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""", re.IGNORECASE)


class Linker:
    """`locate` finds the line where a piece of text was typed, since Markdown keeps no line numbers."""

    def __init__(self, project: Project, file: str, name: str, tokens: Tokens, locate: Callable[[str], int]) -> None:
        self.links: list[Link] = []
        self.attachments: dict[str, str] = {}
        self.reads: dict[str, str] = {}
        self.problems: list[Problem] = []
        self._project, self._file, self._name, self._tokens, self._locate = project, file, name, tokens, locate

    def rewrite(self, html: str) -> str:
        return _ELEMENT.sub(self._element, html)

    def address(self, written: str, line: int) -> str:
        """An address as the author wrote it, as it must be in the output."""
        parts = urlsplit(written)
        if parts.scheme in SCHEMES or parts.netloc or written.startswith("data:image/"):
            return written
        if parts.scheme:
            raise Mistake(f'a link must be to a file of the course, or start with {", ".join(SCHEMES)}: "{written}"')
        path, anchor = unquote(parts.path), unquote(parts.fragment)
        folder = "" if path.startswith("/") else posixpath.dirname(self._name)
        source = in_content(path.lstrip("/"), folder) if path else self._file
        stem, suffix = posixpath.splitext(source)
        if not source.startswith("content/"):
            raise Mistake(f'"{written}" lies outside content/; copy it there')
        if suffix.lower() in (".md", "") or (suffix == ".html" and not self._project.has(source)):
            page = stem.removeprefix("content/") + ".html"
            self.links.append(Link(page, anchor, self._file, line))
            return href(page, anchor)
        if suffix.lower() in DATA_SUFFIXES and not source.startswith(HANDOUTS):
            advice = f"use workbook(…), which holds only the columns named, or put a copy for students in {HANDOUTS}"
            self.problems.append(
                Problem(f'data files such as "{source}" are never published; {advice}', self._file, line)
            )
            return ""
        self.reads[source] = self._project.digest(source)
        self._project.read(source)
        self.attachments[source.removeprefix("content/")] = source
        return href(source.removeprefix("content/"), anchor)

    def _element(self, element: re.Match[str]) -> str:
        name = element[1].lower()
        # Inside a tag, a value is only ever its plain text.
        attributes = TOKEN.sub(lambda token: str(escape(self._tokens[token[1]].plain)), element[2])
        if 'class="footnote-' in attributes:
            return element[0]

        def replace(match: re.Match[str]) -> str:
            written = unescape(match[2] or match[3] or match[4] or "").strip()
            line = self._locate(written)
            if name == "img" and not re.search(r"""\salt\s*=\s*(?:"\s*[^"\s]|'\s*[^'\s])""", attributes):
                self._report(f'the image "{written}" has no alt text; describe it in ![these brackets](…)', line)
            if name == "img" and re.match(r"(https?:)?//", written):
                self._report(f'the image "{written}" will not show offline; copy it into content/', line)
            try:
                return f'{match[1]}="{escape(self.address(written, line))}"'
            except (Mistake, ValueError) as mistake:
                cause = mistake.problems[0].message if isinstance(mistake, Mistake) else f'"{written}" is no address'
                self.problems.append(Problem(cause, self._file, line, "warning" if name == "a" else "error"))
                return ""

        return f"<{element[1]}{_ADDRESS.sub(replace, attributes)}>"

    def _report(self, cause: str, line: int) -> None:
        self.problems.append(Problem(cause, self._file, line, "warning"))


def href(name: str, anchor: str = "") -> str:
    return ROOT + quote(name) + (f"#{quote(anchor)}" if anchor else "")
