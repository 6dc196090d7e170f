"""The wheel works outside the checkout, and small jobs import nothing heavy."""

import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support import ROOT

HEAVY = {"jinja2", "markdown", "matplotlib", "msgspec", "numpy", "python_calamine", "rich", "scipy", "yaml", "bs4"}


def test_the_wheel_starts_and_builds_a_course(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    assert {path.name for path in (tmp_path / "installed").iterdir() if path.suffix != ".dist-info"} == {
        "slopebook",
        "stats",
    }

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
        return subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        ).stdout

    assert "installed" in python("-c", "from slopebook.resources import THEME; print(THEME)")
    python("-m", "slopebook", "new", "demo")
    python("-m", "slopebook", "build", "demo")
    python("-m", "slopebook", "new", "whole", "--course")
    assert "assets/site.css" in (tmp_path / "demo/site/lesson.html").read_text(encoding="utf-8")
    assert (tmp_path / "whole/content/data/toothbrush.csv").is_file()


def imported(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "slopebook", *arguments], capture_output=True, text=True, check=True
    )
    return HEAVY & {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}


def test_help_imports_no_library():
    assert imported("--help") == set()


@pytest.mark.parametrize(
    ("body", "scipy"), [("{{ scatter(d, fit=true) }} {{ worked.line(d) }}", False), ("{{ d.p_f }}", True)]
)
def test_only_a_p_value_needs_scipy_and_no_change_needs_nothing(project, body, scipy):
    project.page(body)
    assert ("scipy" in imported("build", project.root)) == scipy
    assert imported("build", project.root) == set()
