"""What a page can show beside its prose, as data. Figures, solutions and tables make these; templates render them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Math:
    r"""TeX, which may use `\slope`, `\intercept` and `\line`. An author's labels and units never go in here."""

    tex: str


# A str is always plain text, never markup.
Rich = str | Math | tuple[str | Math, ...]


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. Columns are numeric, so right-aligned, unless `text_columns` has them."""

    caption: Rich
    head: Sequence[Rich]
    rows: Sequence[Sequence[Rich]]
    foot: Sequence[Sequence[Rich]] = ()
    text_columns: Sequence[int] = (0,)
    notes: Sequence[Rich] = ()


@dataclass(frozen=True)
class Step:
    """Each part is a paragraph, a formula on a line of its own (a bare `Math`), or a table."""

    title: Rich
    parts: Sequence[Rich | Table]


@dataclass(frozen=True)
class Worked:
    title: Rich
    steps: Sequence[Step]


@dataclass(frozen=True)
class Report:
    """A program's printed output: tables, and paragraphs between them."""

    title: Rich
    parts: Sequence[Rich | Table]


@dataclass(frozen=True)
class Wording:
    alt: str
    caption: str


@dataclass(frozen=True)
class Figure:
    """`spec` is JSON data that alone decides the picture. `guarded` is the wording for a question: it tells no result.

    `data` is the CSV that a reader can download, and `size` the picture's width and height in CSS pixels.
    `credit` is the end of the caption, which an author's own keeps: the source, and what is invented or left out.
    """

    kind: str
    spec: object
    wording: Wording
    guarded: Wording
    data: bytes
    size: tuple[int, int]
    credit: str


@dataclass(frozen=True)
class Lab:
    """`config` is the JSON data that the lab's script starts from; `figure` stands in for it without scripts."""

    config: Mapping[str, object]
    figure: Figure


@dataclass(frozen=True)
class Download:
    """A file made for the reader, shown as a link whose words are `label`."""

    name: str
    content: bytes
    label: str
