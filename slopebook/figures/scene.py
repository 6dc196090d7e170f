"""What a figure shows, in the data's coordinates. Every kind reduces to a `Scene`, and only scenes are drawn."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

WIDTH = 660
HEIGHT = 430

# A colour's name in the figure style, or the number of a group.
Ink = Literal["text", "muted", "grid", "point", "line", "marker", "second"] | int
XY = tuple[float, float]


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Points(Part, frozen=True, tag=True):
    """`sizes` multiply the style's radius: one for each point, or one for all. `counts` are printed on the points."""

    at: Sequence[XY]
    ink: Ink = "point"
    shape: int = 0
    sizes: Sequence[float] = (1,)
    fill: Literal["solid", "clear", "hollow", "ring"] = "solid"
    counts: Sequence[int] = ()


class Lines(Part, frozen=True, tag=True):
    """`weight` multiplies the style's line width, and `dash` numbers a pattern, of which 0 is solid.

    The last four forms take paths of one point. They rule across the panel through it, or drop from it to both axes.
    """

    paths: Sequence[Sequence[XY]]
    ink: Ink = "line"
    weight: float = 1
    dash: int = 0
    form: Literal["path", "arrow", "level", "upright", "cross", "drop"] = "path"


class Area(Part, frozen=True, tag=True):
    outline: Sequence[XY]
    ink: Ink = "line"
    opacity: float = 0.16


class Strip(Part, frozen=True, tag=True):
    """A shaded region that runs to the panel's edge wherever a bound is None."""

    left: float | None = None
    right: float | None = None
    bottom: float | None = None
    top: float | None = None
    ink: Ink = "muted"
    opacity: float = 0.1


class Squares(Part, frozen=True, tag=True):
    """A square on each vertical side (x, y, fitted y). Only the drawing knows how wide that is."""

    sides: Sequence[tuple[float, float, float]]
    ink: Ink = "line"


class Label(Part, frozen=True, tag=True):
    """Text that finds a clear place near its point, on one of `sides` if any are given and it can.

    `size` is the point's, as in `Points`. With `corner`, `at` is a corner of the panel, such as (0, 1).
    """

    at: XY
    text: str
    ink: Ink = "text"
    size: float = 1
    corner: bool = False
    sides: Sequence[Literal["left", "right", "above", "below"]] = ()


Mark = Points | Lines | Area | Strip | Squares | Label


class Key(Part, frozen=True):
    """An entry of the legend. It borrows the look of `mark`, whose places are ignored."""

    text: str
    mark: Points | Lines | Area | Strip | None = None


class Axis(Part, frozen=True):
    """`low` and `high` bound what is drawn; `margin` adds that share of the span at each end."""

    title: str
    low: float
    high: float
    log: bool = False
    origin: str = ""
    whole: bool = False
    margin: float = 0.06


class Panel(Part, frozen=True):
    """`letter`, `title` and `note` stand above the plot. A panel with `words` shows them in place of one."""

    x: Axis
    y: Axis
    marks: Sequence[Mark] = ()
    letter: str = ""
    title: str = ""
    note: str = ""
    words: str = ""


class Scene(Part, frozen=True):
    panels: Sequence[Panel]
    keys: Sequence[Key] = ()
    columns: int = 1
    height: int = HEIGHT
    boxed: bool = False

    @property
    def rows(self) -> int:
        return -(-len(self.panels) // self.columns)
