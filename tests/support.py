"""What many tests share."""

import csv
import os
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from slopebook.data.dataset import Dataset, Variable

ROOT = Path(__file__).parents[1]


def dataset(x, y, **fields):
    def variable(name, values):
        return Variable(name, name, [None if value is None else Decimal(str(value)) for value in values])

    return Dataset("d", (variable("x", x),), variable("y", y), range(1, len(y) + 1), **fields)


def course_columns(name, *columns):
    """Columns of one of the course's CSV files, as typed."""
    with (ROOT / f"content/data/{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [[None if row[column] == "*" else row[column] for row in rows] for column in columns]


def toothbrush():
    return dataset(*course_columns("toothbrush", "price", "functionality"))


def missing(what):
    """Skip where a developer may lack something, but never in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def program(name):
    return shutil.which(name) or missing(name)
