"""Build the same lessons with Slopebook, and with MkDocs and Zensical where those are on the path."""

import random
import shutil
from pathlib import Path

from benchmarks import courses
from benchmarks.timing import SLOPEBOOK, builds, row

CONFIGURATION = {"mkdocs": "theme: {name: material}", "zensical": "watch: [data]"}


def compare(scratch: Path, rng: random.Random) -> None:
    for pages in (12, 120):
        root = scratch / f"ours-{pages}"
        ours = builds([SLOPEBOOK, "build"], root, courses.lessons(root, pages, rng))
        row(f"{pages} pages", "Slopebook", *(f"{cost.seconds:.2f} s" for cost in ours))
        peers = []
        for tool in filter(shutil.which, CONFIGURATION):
            root = scratch / f"{tool}-{pages}"
            peers.append(builds([tool, "build"], root, _write(root, tool, pages, rng)))
            row(f"{pages} pages", tool, *(f"{cost.seconds:.2f} s" for cost in peers[-1]))
            _check_fresh(root)
        if peers:
            leads = (min(others).seconds / own.seconds for own, *others in zip(ours, *peers, strict=True))
            row(f"{pages} pages", "lead", *(f"{lead:.1f}×" for lead in leads))


def _write(root: Path, tool: str, pages: int, rng: random.Random) -> Path:
    text = courses.LESSON.format(
        **{name: f"{{{{ d.{name} }}}}" for name in (*courses.VALUES, "scatter", "residuals")},
        question="Find the slope.\n\n<details><summary>Solution</summary>{{ d.slope }}</details>",
    )
    settings = "site_name: Course\nuse_directory_urls: false\nplugins: [search, macros]\n"
    courses.write(root / "mkdocs.yml", f"{settings}markdown_extensions: [pymdownx.arithmatex]\n{CONFIGURATION[tool]}\n")
    shutil.copy(Path(__file__).with_name("peer_macros.py"), root / "main.py")
    for i in range(pages):
        courses.write_data(root / f"data/{i}.csv", 40, rng)
        courses.write(root / f"docs/p{i}.md", f"# Lesson {i}\n\n{{% set d = lesson({i}) %}}\n{text}")
    return root / "data/0.csv"


def _check_fresh(root: Path) -> None:
    """A quick build that shows the old data would be no rival."""
    ys = [float(line.split(",")[1]) for line in (root / "data/0.csv").read_text().splitlines()[1:]]
    if f"and {sum(ys) / len(ys):.3f}"[:-1] not in (root / "site/p0.html").read_text(encoding="utf-8"):
        raise SystemExit(f"{root.name} is stale after an edit")
