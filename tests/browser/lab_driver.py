"""A small course of labs, and a lab as a student sees and handles it."""

from tests.support import ROOT

PAGES = {
    **{
        f"data/{name}.csv": (ROOT / f"content/data/{name}.csv").read_text(encoding="utf-8")
        for name in ("eight_pairs", "toothbrush")
    },
    "datasets.yml": """
ads:
  title: Eight weeks
  fictional: true
  file: data/eight_pairs.csv
  x: {column: x, label: Advertising, unit: $ thousand}
  y: {column: y, label: Sales, unit: crates}
brush:
  title: Toothbrushes
  source: Choice magazine
  file: data/toothbrush.csv
  x: {column: price, label: Price, unit: $}
  y: functionality
hostile:
  title: '<img src=x onerror="throw 1"> & </template>'
  x: [1, 2, 3]
  y: [2, 3, 5]
""",
    "index.md": "# Lab\n\n{{ lab(ads, presets=[brush, hostile], at=5) }}\n",
    "two.md": '# Two labs\n\n{{ lab(ads) }}\n\n{{ lab(brush, view="medians") }}\n',
}
PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.focus();
  box.select();
  const event = new ClipboardEvent("paste", { clipboardData, cancelable: true });
  if (box.dispatchEvent(event)) document.execCommand("insertText", false, text);
}"""


class Lab:
    def __init__(self, tab, url=None, index=0):
        if url:
            tab.goto(url)
        self.tab, self.root = tab, tab.locator(".lab-live").nth(index)
        self.plot = self.part("plot")

    @classmethod
    def on(cls, tab, site):
        return cls(tab, (site / "index.html").as_uri())

    def part(self, name):
        return self.root.locator(f"[data-part={name}]")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def view(self, name):
        self.root.get_by_role("radio", name=name).check()

    @property
    def text(self):
        return self.root.inner_text()

    @property
    def values(self):
        return dict(zip(*(self.root.locator(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))

    def marks(self, kind):
        """How many marks of a kind the plot draws."""
        return sum(path.get_attribute("d").count("M") for path in self.plot.locator(f".lab-mark-{kind}").all())

    def open_editor(self):
        if not self.part("x-list").is_visible():
            self.root.locator("summary").click()

    def type(self, x, y):
        self.open_editor()
        self.part("x-list").fill(x)
        self.part("y-list").fill(y)

    def paste(self, text):
        self.open_editor()
        self.part("x-list").evaluate(PASTE, text)

    @property
    def point(self):
        return tuple(float(self.part(f"point-{axis}").input_value().replace("−", "-")) for axis in "xy")

    def place_of(self, number):
        """Where a point is on the screen."""
        self.plot.scroll_into_view_if_needed()
        dots = self.plot.locator(".lab-mark-point").get_attribute("d").split("M")
        x, y = map(float, dots[number].removesuffix("h0").split())
        box = self.plot.bounding_box()
        return box["x"] + x, box["y"] + y

    def drag(self, start, across, down):
        x, y = start
        self.tab.mouse.move(x, y)
        self.tab.mouse.down()
        self.tab.mouse.move(x + across, y + down, steps=4)
        self.tab.mouse.up()

    def handle(self, name):
        handle = self.root.get_by_role("slider", name=name)
        handle.scroll_into_view_if_needed()
        box = handle.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
