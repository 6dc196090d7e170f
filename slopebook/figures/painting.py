"""Paint shapes and text with matplotlib's SVG and Agg renderers."""

# matplotlib gives its backends no annotations.
# mypy: allow-untyped-calls

import io
import re
from collections import defaultdict
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from slopebook.figures import lettering
from slopebook.figures.look import WHITE, Colour
from slopebook.figures.shapes import Box, Shape, Text, path_through

# Every setting that these renderers read, so that a user's matplotlibrc changes nothing.
matplotlib.rcParams.update(
    {
        "agg.path.chunksize": 0,
        "path.simplify": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "slopebook",
        "svg.id": None,
        "text.kerning_factor": None,
        "font.sans-serif": ["DejaVu Sans"],
    }
)
NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
OPAQUE_WHITE = 0xFFFFFFFF


def as_svg(drawn: Sequence[Shape | Text], page: Box) -> bytes:
    file = io.StringIO()
    renderer = RendererSVG(page.width, page.height, file, metadata=NO_METADATA)
    # Where our font lacks a script, such as Chinese, the reader's own fonts set the text.
    foreign = [item for item in drawn if isinstance(item, Text) and not lettering.covered(item.text)]
    background = Shape(path_through([page.corners], closed=True), WHITE)
    _paint(renderer, [background, *(item for item in drawn if not any(item is text for text in foreign))], 1)
    for text in foreign:
        _typeset(renderer, text, page)
    renderer.finalize()
    return _compact(file.getvalue()).encode()


def as_png(drawn: Sequence[Shape | Text], page: Box, scale: float) -> bytes:
    size = round(page.width * scale), round(page.height * scale)
    renderer = RendererAgg(*size, 72 * scale)
    pixels = np.asarray(renderer.buffer_rgba()).view(np.uint32).reshape(-1)
    pixels.fill(OPAQUE_WHITE)
    _paint(renderer, drawn, scale)
    # Most of a plot is blank, so choosing the palette from the rest is quicker, and it keeps white exact.
    inked = np.flatnonzero(pixels != OPAQUE_WHITE)
    ink = Image.frombytes("RGB", (len(inked), 1), pixels[inked].tobytes(), "raw", "RGBX")
    ink = ink.quantize(255, Image.Quantize.FASTOCTREE)
    indices = np.zeros(len(pixels), np.uint8)
    indices[inked] = np.frombuffer(ink.tobytes(), np.uint8) + 1
    image = Image.frombuffer("P", size, indices, "raw", "P", 0, 1)
    image.putpalette([255, 255, 255, *(ink.getpalette() or ())])
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2, dpi=(96 * scale, 96 * scale))
    return file.getvalue()


def _paint(renderer: RendererBase, drawn: Sequence[Shape | Text], scale: float) -> None:
    texts: dict[Colour, list[Text]] = defaultdict(list)
    for item in drawn:
        if isinstance(item, Text):
            texts[item.colour].append(item)
    letters = [Shape(lettering.path_of(alike), colour) for colour, alike in texts.items()]
    transform, pen = Affine2D().scale(scale), renderer.new_gc()
    for shape in (*(item for item in drawn if isinstance(item, Shape)), *letters):
        pen.set_foreground(shape.stroke or WHITE, isRGBA=True)
        pen.set_linewidth(shape.width if shape.stroke else 0)
        pen.set_dashes(0, shape.dashes or None)
        pen.set_snap(shape.crisp)
        if shape.at is None:
            renderer.draw_path(pen, shape.path, transform, shape.fill)
        else:
            renderer.draw_markers(pen, shape.path, transform, Path(shape.at), transform, shape.fill)


def _typeset(renderer: RendererSVG, text: Text, page: Box) -> None:
    pen, lift, box = renderer.new_gc(), lettering.BASELINE * text.size, text.box
    pen.set_foreground(text.colour, isRGBA=True)
    font = FontProperties(["sans-serif"], "normal", "normal", "bold" if text.bold else "normal", "normal", text.size)
    x, y = (box.right - lift, box.bottom) if text.turned else (box.left, box.bottom + lift)
    renderer.draw_text(pen, x, page.height - y, text.text, font, 90 * text.turned)


def _compact(svg: str) -> str:
    """Drop the document type and idle spaces, size the picture in pixels, and give each set of markers one style."""
    svg = svg[svg.index("<svg") :].replace('pt"', '"', 2).replace(" \nL ", "L").replace(" \nQ ", "Q")
    svg = re.sub(r'<g>(\s*<use [^>]*?)( style="[^"]*")', r"<g\2>\1", svg)
    return re.sub(r'(<use [^>]*?) style="[^"]*"', r"\1", svg)
