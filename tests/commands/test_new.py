import pytest

from tests.support import ROOT, Project, slopebook


def test_the_starter_builds_and_is_clean(project):
    assert slopebook("new", project.root).status == 0
    assert slopebook("check", project.root).status == 0
    project.build()
    assert "fictional" in project.text("lesson").lower()


def test_the_whole_course_is_copied(project):
    slopebook("new", project.root, "--course")
    names = [{p.relative_to(root) for p in (root / "content").rglob("*")} for root in (ROOT, project.root)]
    assert names[0] == names[1]


@pytest.mark.parametrize(
    ("rows", "slope"),
    [
        ("1;2\n2;3\n3;5", "1.500"),
        ("1;9\n2;7\n3;5\n4;3", "−2.000"),
        ("1;2\n2;5\n3;2\n4;NA", "0.000"),
        ("10000;0,2\n20000;0,3\n30000;0,5", "0.0000150"),
        ("2020-01-01;2\n2020-01-02;3\n2020-01-03;5", "1.500"),
    ],
)
def test_a_lesson_on_any_data(tmp_path, rows, slope):
    x, y = "Cost: *net* {{ 1 }} ($)", r"no # \beta's"
    (tmp_path / "my data.csv").write_text(f"{x};{y}\n{rows}\n")
    project = Project(tmp_path / "course")
    done = slopebook("new", project.root, "--data", tmp_path / "my data.csv", "--x", x, "--y", y)
    assert done.status == 0, done.err
    project.build()
    assert f"Its slope is {slope}." in project.text("lesson")
    assert y in project.text("lesson")
    assert slopebook("check", project.root).status == 0


def test_data_that_define_no_line_are_refused_before_anything_is_written(tmp_path):
    (tmp_path / "d.csv").write_text("x,y\n2,1\n2,2\n2,7\n")
    done = slopebook("new", tmp_path / "course", "--data", tmp_path / "d.csv", "--x", "x", "--y", "y")
    assert "every x is the same" in done.err
    assert not (tmp_path / "course").exists()


def test_nothing_is_overwritten(project):
    mine = project.write("lesson.md", "mine")
    assert "exists already" in slopebook("new", project.root).err
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"
