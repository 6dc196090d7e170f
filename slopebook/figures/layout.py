"""Arrange a scene on the page: the legend, then a grid of panels with their axes and titles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from slopebook.figures import ticks
from slopebook.figures.legend import legend
from slopebook.figures.lettering import LEADING, Paragraph, fitted, width
from slopebook.figures.look import Look
from slopebook.figures.marks import Frame, shapes_of, shares
from slopebook.figures.placing import placed
from slopebook.figures.scene import WIDTH, Axis, Label, Panel, Scene
from slopebook.figures.shapes import Box, Shape, Text, path_through

EDGE, TICK, SPACE = 8, 5, 4
Drawn = Iterator[Shape | Text]


@dataclass(frozen=True)
class Ruler:
    """An axis as it is shown. Where panels share it, only the outer one is `numbered`."""

    ticks: ticks.Ticks
    size: float
    numbered: bool

    @property
    def widest(self) -> float:
        return max((width(label, self.size) for label in self.ticks.labels), default=0)


def arrange(scene: Scene, look: Look) -> list[Shape | Text]:
    page = Box(EDGE, EDGE, WIDTH - EDGE, scene.height - EDGE)
    drawn, used = legend(scene, page, look)
    panels, columns = scene.panels, scene.columns
    rows, gap = -(-len(panels) // columns), 6 if scene.boxed else 16
    size = look.text_size * (1, 0.92, 0.85, 0.75)[min(columns, 4) - 1]
    cell_width, cell_height = page.width / columns, (page.height - used) / rows

    # Margins depend on the labels and the labels on the room, so each is first chosen for a cautious guess of it.
    headings = [_heading(panel, cell_width - (50 if columns > 1 else 100), size) for panel in panels]
    above = max(title.height + note.height for _, title, note in headings)
    above = max(above, *(letter.height for letter, *_ in headings))
    above += SPACE * bool(above)
    y_room = cell_height - above - 60 / rows
    ys = [
        Ruler(_ticks(p.y, y_room, size, across=False), size, not i % columns or p.y != panels[i - 1].y)
        for i, p in enumerate(panels)
    ]
    x_room = cell_width - (max(ruler.widest for ruler in ys) + 50) / (1 if all(r.numbered for r in ys) else columns)
    below = [*(panel.x for panel in panels[columns:]), *[None] * columns]
    xs = [Ruler(_ticks(p.x, x_room, size, across=True), size, p.x != below[i]) for i, p in enumerate(panels)]

    x_names = [panel.x.title + ruler.ticks.suffix for panel, ruler in zip(panels, xs, strict=True)]
    y_names = [panel.y.title + ruler.ticks.suffix for panel, ruler in zip(panels, ys, strict=True)]
    x_shared, x_titles = _titles(x_names, xs, page.width - 130, x_room - gap, size, look)
    y_shared, y_titles = _titles(y_names, ys, page.height - used - above - 85, y_room - 50, size, look)
    lefts = [(r.widest + TICK + SPACE) * r.numbered + _depth(t) for r, t in zip(ys, y_titles, strict=True)]
    feet = [(size * LEADING + TICK + 1) * r.numbered + _depth(t) for r, t in zip(xs, x_titles, strict=True)]
    lefts = [max(lefts[column::columns]) for column in range(columns)]
    feet = [max(feet[row * columns : (row + 1) * columns]) for row in range(rows)]

    area = Box(page.left + _depth(y_shared), page.bottom + _depth(x_shared), page.right - SPACE, page.top - used)
    across = (area.width - sum(lefts) - gap * (columns - 1)) / columns
    up = (area.height - sum(feet) - above * rows - gap * (rows - 1)) / rows
    ink = look.colour("text")
    for i, panel in enumerate(panels):
        row, column = divmod(i, columns)
        left = area.left + sum(lefts[: column + 1]) + column * (across + gap)
        top = area.top - above - sum(feet[:row]) - row * (up + above + gap)
        box = Box(*map(round, (left, top - up, left + across, top)))
        drawn += _panel(panel, Frame(box, panel.x, panel.y), xs[i], ys[i], scene.boxed, look)
        drawn += x_titles[i].put(box.middle[0], box.bottom - feet[row], ink, up=0)
        drawn += y_titles[i].put(box.left - lefts[column], box.middle[1], ink, up=1, turned=True)
        letter, title, note = headings[i]
        indent = box.left + letter.width + 8 * bool(letter.lines)
        drawn += letter.put(box.left, box.top + above, ink, 0, 1)
        drawn += title.put(indent, box.top + above - 1, ink, 0, 1)
        drawn += note.put(indent, box.top + above - 1 - title.height, look.colour("muted"), 0, 1)
    drawn += x_shared.put((area.left + lefts[0] + area.right) / 2, page.bottom, ink, up=0)
    return drawn + y_shared.put(page.left, (area.bottom + feet[-1] + area.top - above) / 2, ink, up=1, turned=True)


def _depth(title: Paragraph) -> float:
    return title.height + 6 * bool(title.lines)


def _heading(panel: Panel, room: float, size: float) -> tuple[Paragraph, Paragraph, Paragraph]:
    letter = fitted(panel.letter, size * 1.15, room, bold=True)
    room -= letter.width
    notes = [fitted(line, size, room) for line in panel.note.splitlines()]
    note = Paragraph([line for one in notes for line in one.lines], min((one.size for one in notes), default=size))
    return letter, fitted(panel.title, size, room, 2), note


def _titles(
    names: list[str], rulers: Sequence[Ruler], whole: float, each: float, size: float, look: Look
) -> tuple[Paragraph, list[Paragraph]]:
    """One title for all the panels if they agree, and otherwise one for each."""
    none = Paragraph([], size)
    if len(set(names)) == 1:
        return fitted(names[0], look.title_size, whole, 2), [none] * len(names)
    return none, [fitted(name, size, each, 2) if r.numbered else none for name, r in zip(names, rulers, strict=True)]


def _ticks(axis: Axis, room: float, size: float, *, across: bool) -> ticks.Ticks:
    """The most ticks whose labels stand clear of each other."""
    for choice in ticks.choices(axis, min(max(int(room / (52 if across else 36)), 4), 9)):
        places = shares(axis, choice.values) * room
        extents = [width(label, size) + size * 0.6 if across else size * 1.3 for label in choice.labels]
        if all(b - a >= (u + v) / 2 for (a, u), (b, v) in pairwise(zip(places, extents, strict=True))):
            break
    return choice


def _panel(panel: Panel, frame: Frame, x: Ruler, y: Ruler, boxed: bool, look: Look) -> Drawn:
    box, muted = frame.box, look.colour("muted")
    across, up = frame.across(x.ticks.values).tolist(), frame.up(y.ticks.values).tolist()
    if panel.words:
        yield Shape(path_through([box.corners], closed=True), look.colour("grid", 0.5))
        words = fitted(panel.words, look.text_size, box.width - 8, max(1, int(box.height / look.text_size / LEADING)))
        yield from words.put(*box.middle, look.colour("text"))
    elif grid := [[(a, box.bottom), (a, box.top)] for a in across] + [[(box.left, u), (box.right, u)] for u in up]:
        yield Shape(path_through(grid), stroke=look.colour("grid"), crisp=True)
    rules = [[*box.corners, box.corners[0]] if boxed else [box.corners[3], *box.corners[:2]]]
    rules += [[(a, box.bottom), (a, box.bottom - TICK)] for a in across if x.numbered]
    rules += [[(box.left, u), (box.left - TICK, u)] for u in up if y.numbered]
    yield Shape(path_through(rules), stroke=muted, crisp=True)
    # A label that would reach into the next panel's is left out; its tick stays.
    for place, label in zip(across, x.ticks.labels, strict=True):
        if x.numbered and abs(place - box.middle[0]) + width(label, x.size) / 2 <= box.width / 2 + (2 if boxed else 7):
            yield from Paragraph([label], x.size).put(place, box.bottom - TICK - 1, muted, up=1)
    for place, label in zip(up, y.ticks.labels, strict=True):
        if y.numbered and abs(place - box.middle[1]) + y.size * LEADING / 2 <= box.height / 2 + (3 if boxed else 6):
            yield from Paragraph([label], y.size).put(box.left - TICK - SPACE, place, muted, 1)
    marks = [shape for mark in panel.marks if not isinstance(mark, Label) for shape in shapes_of(mark, frame, look)]
    yield from marks
    yield from placed(panel, frame, look, [text for text in marks if isinstance(text, Text)])
