"""Measure, wrap and outline text in the font that comes with matplotlib, so that it is the same on every machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib import get_data_path
from matplotlib.font_manager import get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from numpy.typing import NDArray

from slopebook.figures.look import Colour
from slopebook.figures.shapes import Array, Box, Text

# All in ems.
LEADING = 1.2
BASELINE = 0.24
EM = 100
LONGEST = 300
_GLYPHS: dict[str, Any] = {}


@dataclass(frozen=True)
class Outline:
    vertices: Array
    codes: NDArray[np.uint8]
    width: float


@dataclass(frozen=True)
class Paragraph:
    lines: Sequence[str]
    size: float
    bold: bool = False

    @property
    def width(self) -> float:
        return max((width(line, self.size, self.bold) for line in self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def put(
        self, x: float, y: float, colour: Colour, across: float = 0.5, up: float = 0.5, *, turned: bool = False
    ) -> list[Text]:
        """`across` and `up` say which part of the paragraph lies at (x, y): 0 is its start or foot, 1 its end or top."""
        texts, step = [], self.size * LEADING
        for row, line in enumerate(self.lines):
            length = width(line, self.size, self.bold)
            start, top = -across * length, (1 - up) * self.height - row * step
            if turned:
                box = Box(x - top, y + start, x - top + step, y + start + length)
            else:
                box = Box(x + start, y + top - step, x + start + length, y + top)
            texts.append(Text(line, box, self.size, colour, self.bold, turned))
        return texts


def width(text: str, size: float, bold: bool = False) -> float:
    return _outline(text, bold).width * size


def fitted(text: str, size: float, room: float, lines: int = 1, *, bold: bool = False) -> Paragraph:
    """Wrap to at most `lines`; failing that, use smaller type; failing that, cut the text short."""
    words = "".join(c if c.isprintable() else " " for c in text[:LONGEST]).split()
    for shrunk in (size, size * 0.9, size * 0.8):
        wrapped = _wrap(words, room / shrunk, bold)
        if len(wrapped) <= lines and all(width(word, shrunk, bold) <= room for word in wrapped):
            return Paragraph(wrapped, shrunk, bold)
    kept: list[str] = []
    rest = " ".join(words)
    while rest and len(kept) < lines:
        last = len(kept) == lines - 1
        kept.append(_start(rest, room / shrunk, bold, "…" if last else ""))
        rest = rest[len(kept[-1]) :].lstrip()
    return Paragraph(kept, shrunk, bold)


def path_of(texts: Sequence[Text]) -> Path:
    """The texts' outlines as one path, which is far quicker to paint than a path for each."""
    vertices, codes = [], []
    for text in texts:
        outline, lift = _outline(text.text, text.bold), BASELINE * text.size
        if text.turned:
            vertices.append(outline.vertices[:, ::-1] * (-text.size, text.size) + (text.box.right - lift, text.box[1]))
        else:
            vertices.append(outline.vertices * text.size + (text.box.left, text.box.bottom + lift))
        codes.append(outline.codes)
    return Path(np.concatenate(vertices).round(1), np.concatenate(codes))


@lru_cache(maxsize=4096)
def covered(text: str) -> bool:
    """Whether the font has every character."""
    return text.isascii() or all(_font(False).get_char_index(ord(character)) for character in text)


def _wrap(words: list[str], ems: float, bold: bool) -> list[str]:
    if width(whole := " ".join(words), 1, bold) <= ems:
        return [whole] if whole else []
    lines = words[:1]
    for word in words[1:]:
        longer = f"{lines[-1]} {word}"
        lines[-1:] = [longer] if width(longer, 1, bold) <= ems else [lines[-1], word]
    return lines


def _start(text: str, ems: float, bold: bool, ending: str) -> str:
    """As much of the text as fits, ending with a whole word where there is one and more lines follow."""
    if width(text, 1, bold) <= ems:
        return text
    length = int(len(text) * ems / width(text, 1, bold)) + 1
    while length and width(text[:length] + ending, 1, bold) > ems:
        length -= 1
    return text[:length].rstrip() + ending if ending else text[:length].rsplit(" ", 1)[0]


def _font(bold: bool) -> FT2Font:
    # Naming the font of last resort keeps matplotlib from warning each time that it is used.
    names = ("DejaVuSans-Bold" if bold else "DejaVuSans", "LastResortHE-Regular")
    return get_font([f"{get_data_path()}/fonts/ttf/{name}.ttf" for name in names])


@lru_cache(maxsize=4096)
def _outline(text: str, bold: bool) -> Outline:
    font = _font(bold)
    font.set_size(EM, 72)
    placed, _, _ = text_to_path.get_glyphs_with_font(font, text, glyph_map=_GLYPHS)
    if not placed:
        return Outline(np.empty((0, 2)), np.empty(0, np.uint8), 0)
    vertices = np.concatenate([_GLYPHS[name][0] + (x, y) for name, x, y, _ in placed]) / EM
    codes = np.concatenate([_GLYPHS[name][1] for name, *_ in placed]).astype(np.uint8)
    inked = vertices[codes != Path.CLOSEPOLY, 0]
    return Outline(vertices, codes, float(inked.max(initial=0)) + 0.05)
