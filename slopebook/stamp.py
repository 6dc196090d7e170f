"""Tell that a build has nothing to do, from contents alone and without importing any library."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from slopebook import fingerprint, publish
from slopebook.cache import Cache
from slopebook.errors import Problem
from slopebook.project import DATASETS, SETTINGS, Project, digest
from slopebook.theme import Theme

KEY = "stamp"


def circumstances(project: Project, theme: Theme, out: Path, solutions: bool) -> str:
    shared = project.digest(SETTINGS), project.digest(DATASETS)
    return digest(fingerprint.generator(), theme.digest, str(out), str(solutions), *shared, *project.pages())


def unchanged(project: Project, out: Path, cache: Cache, solutions: bool) -> list[Problem] | None:
    """The last build's warnings, if neither its inputs nor its output have changed since."""
    stamp = json.loads(cache.get(KEY) or "null")
    if not stamp or stamp["circumstances"] != circumstances(project, Theme.of(project), out, solutions):
        return None
    if any(project.digest(name) != seen for name, seen in stamp["inputs"]) or (out / publish.STAGING).exists():
        return None
    if any(publish.digest_on_disk(out, name) != written for name, (_, written) in stamp["outputs"].items()):
        return None
    return [Problem(*problem) for problem in stamp["warnings"]]


def last_outputs(cache: Cache) -> dict[str, tuple[str, str]]:
    """Each file that the last build wrote, with its key and the digest of its content."""
    stamp = json.loads(cache.get(KEY) or "null")
    return stamp["outputs"] if stamp else {}


def record(
    cache: Cache,
    under: str,
    inputs: Iterable[tuple[str, str]],
    outputs: Mapping[str, tuple[str, str]],
    warnings: list[Problem],
) -> None:
    stamp = {"circumstances": under, "inputs": list(inputs), "outputs": outputs, "warnings": warnings}
    cache.put(KEY, json.dumps(stamp).encode())
