import pytest

from tests.support import slopebook


@pytest.fixture
def export(project, tmp_path):
    """`export("zip", "--no-solutions")` gives the file; `export.said` is what the terminal showed."""

    def run(kind, *arguments):
        out = tmp_path / f"out.{kind}"
        done = slopebook("export", kind, project.root, "--out", out, *arguments)
        assert done.status == 0, done.err
        run.said = done.err
        return out

    return run
