import pytest

from tests.exports import sample as sample_course
from tests.exports.sample import Exporter


@pytest.fixture
def export(project):
    return Exporter(project)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Exports from the sample course. Tests must not change it."""
    return sample_course.built(tmp_path_factory.mktemp("sample"))
