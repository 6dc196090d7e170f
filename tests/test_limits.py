"""Past a limit the refusal is clear, under a memory cap. The benchmark times these same cases."""

import subprocess
import sys

import pytest

from benchmarks.extremes import EXTREMES, cap_memory
from tests.support import COMMAND, missing


@pytest.mark.parametrize("name", EXTREMES)
def test_refused_with_its_place(project, name):
    if sys.platform != "linux":
        missing("Linux")
    files, cause = EXTREMES[name]
    for file, content in files.items():
        project.write(file, content)
    done = subprocess.run([*COMMAND, "build", project.root], capture_output=True, text=True, preexec_fn=cap_memory)
    assert done.returncode == 1
    assert done.stderr.startswith("content/")
    assert cause in done.stderr
    assert len(done.stderr) < 2000
