"""Markdown to HTML, forgiving the way that people type lists."""

import re
from functools import cache

from markdown import Markdown

from slopebook.errors import Mistake
from slopebook.markup.tokens import BLOCK_TOKEN, END, TOKEN

MOST_OPEN_BRACKETS = 100

_ITEM = re.compile(r"(?P<marker>[-*+]|(?P<count>\d{1,3})[.)]) +(?=\S)")
_RULE = re.compile(r"([-*_])(?: *\1){2,} *$")
_PARAGRAPH = re.compile("<p>(.*?)</p>", re.DOTALL)
# "p<alpha and q>beta" holds no tag, and "2*x + 3*z" no emphasis.
_LESS_THAN = re.compile(
    r"(?<!\]\()<(?=[A-Za-z])(?![\w.+-]+[:@]\S*>|[\w:-]+(?:\s+(?:open|hidden|controls|download|allowfullscreen))*"
    r"(?:\s*/?>|\s+[\w:-]+\s*=[^<>]*>))"
)
_TIMES = re.compile(f"(?<=[\\d{END}])\\*(?=[A-Za-z\\d(]|{TOKEN.pattern})")
_FOOTNOTE = re.compile(r"^ {0,3}(\[\^[^\]\n]*\]):.*(?:\n(?!\[\^)[ \t]*\S.*|\n\s*\n(?: {4}|\t).*)*", re.MULTILINE)
_QUOTES = {
    "left-single-quote": "‘",
    "right-single-quote": "’",
    "left-double-quote": "“",
    "right-double-quote": "”",
}


def without_idle_footnotes(text: str) -> str:
    """A note that nothing here cites may belong to a solution that is withheld."""
    return _FOOTNOTE.sub(lambda note: note[0] * (text.count(note[1]) > 1), text) if "[^" in text else text


def to_html(text: str) -> str:
    # Python-Markdown searches to the end of a paragraph from each bracket that is never closed.
    if text.count("[") > MOST_OPEN_BRACKETS and any(
        p.count("[") - p.count("]") > MOST_OPEN_BRACKETS for p in text.split("\n\n")
    ):
        raise Mistake(f"a paragraph is limited to {MOST_OPEN_BRACKETS} square brackets that are never closed")
    text = _TIMES.sub(r"\\*", _LESS_THAN.sub("&lt;", text))
    converter = _converter(in_html="markdown=" in text)
    try:
        html = converter.reset().convert("\n".join(_tidy(_isolate_blocks(text.expandtabs(4).split("\n")))))
    except RecursionError:
        _converter.cache_clear()
        raise
    return _PARAGRAPH.sub(_lift_blocks, html)


@cache
def _converter(*, in_html: bool) -> Markdown:
    # Dotted names spare a search of every installed package's entry points.
    from markdown.extensions import admonition, attr_list, def_list, footnotes, md_in_html, sane_lists, smarty, tables

    return Markdown(
        extensions=[
            admonition.AdmonitionExtension(),
            attr_list.AttrListExtension(),
            def_list.DefListExtension(),
            footnotes.FootnoteExtension(BACKLINK_TEXT="↑", BACKLINK_TITLE="Back to the text", SEPARATOR="-"),
            sane_lists.SaneListExtension(),
            smarty.SmartyExtension(smart_dashes=False, smart_ellipses=False, substitutions=_QUOTES),
            tables.TableExtension(),
            # It slows every page, and few want it.
            *[md_in_html.MarkdownInHtmlExtension()] * in_html,
        ]
    )


def _lift_blocks(paragraph: re.Match[str]) -> str:
    """HTML allows no figure or table inside a paragraph."""
    parts = re.split(f"({BLOCK_TOKEN.pattern})", paragraph[1])
    return "".join(part if i % 2 else f"<p>{part}</p>" for i, part in enumerate(parts) if part.strip())


def _isolate_blocks(lines: list[str]) -> list[str]:
    """A figure or table gets a paragraph of its own, at the depth where it was typed."""
    result = []
    for line in lines:
        if not BLOCK_TOKEN.search(line) or line.lstrip().startswith(("|", ">")):
            result.append(line)
            continue
        text = line.lstrip()
        margin = " " * (len(line) - len(text))
        item = _ITEM.match(text)
        for i, part in enumerate(re.split(f"({BLOCK_TOKEN.pattern})", text)):
            if part.strip():
                result += (
                    [margin + part] if i == 0 else ["", margin + " " * (item.end() if item else 0) + part.strip(), ""]
                )
    return result


def _tidy(lines: list[str]) -> list[str]:
    """Python-Markdown wants four spaces a level, and a blank line before a list or a table."""
    result: list[str] = []
    # For each open item: the column of its marker as typed, and whether it is numbered.
    items: list[tuple[int, bool]] = []
    margin, interrupted = 0, False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        text = line.lstrip(" ")
        indent, after_blank = len(line) - len(text), not (result and result[-1].strip())
        item = None if _RULE.match(text) else _ITEM.match(text)
        if item and item["count"] not in (None, "1") and not items and not after_blank:
            item = None  # A sentence that wrapped just before "12. "
        if not text:
            result.append("")
        elif item:
            numbered, sibling = bool(item["count"]), None
            while items and indent < items[-1][0] + 2:
                sibling = items.pop()
            if not items and not sibling:
                margin = indent // 4 * 4
            if not after_blank and (interrupted or (not items and (not sibling or sibling[1] != numbered))):
                result.append("")
            marker = item["marker"].replace(")", ".")
            result.append(f"{' ' * (margin + 4 * len(items))}{marker} {text[item.end() :]}")
            items.append((indent, numbered))
            interrupted = False
        elif items and (after_blank or text.startswith("#")):
            while items and indent < items[-1][0] + 2:
                items.pop()
            result.append(" " * (margin + 4 * len(items)) + text if items else line)
            interrupted = bool(items)
        else:
            if not after_blank and "|" in text and re.fullmatch(r"[ :|-]*\|[ :|-]*", following) and "-" in following:
                result.append("")
            result.append(" " * (margin + 4 * len(items)) + text if items and interrupted else line)
    return result
