"""Turn a declaration into a dataset."""

import csv
from collections.abc import Callable, Sequence
from decimal import Decimal
from random import Random

from slopebook.data import numerals
from slopebook.data.dataset import Dataset, Variable
from slopebook.data.declarations import Declaration
from slopebook.data.schema import Column, Spec, columns
from slopebook.data.text import decode


def load(
    declaration: Declaration, read: Callable[[str], bytes], lookup: Callable[[str], Dataset], *, reseed: str = ""
) -> Dataset:
    spec = declaration.spec
    return _build(declaration.name, spec, read(spec.file) if spec.file else b"", reseed)


def load_file(
    content: bytes,
    file: str,
    x: Sequence[str],
    y: str,
    *,
    degree: int = 1,
    intercept: bool = True,
    sheet: str | None = None,
    rows: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Dataset:
    return _build(file, Spec(file=file, x=list(x), y=y, degree=degree, intercept=intercept), content, "")


def _build(name: str, spec: Spec, content: bytes, reseed: str) -> Dataset:
    rows = list(csv.DictReader(decode(content, spec.file).splitlines()))
    random = Random(f"{spec.seed}{reseed}")

    def variable(column: Column, key: str) -> Variable:
        values = [numerals.read(cell, ".") for cell in column.values or [row[column.column] for row in rows]]
        if spec.generate:
            line = [(spec.intercept or 0) + (spec.slope or 1) * i for i in range(spec.n or 20)]
            values = [Decimal(i if key == "x" else f"{y + random.random():.1f}") for i, y in enumerate(line)]
        return Variable(column.column or key, column.label or column.column or key, values, column.unit or "")

    xs = tuple(variable(column, "x") for column in columns(spec, "x") or [Column()])
    y = variable((columns(spec, "y") or [Column()])[0], "y")
    fictional = spec.fictional or bool(spec.generate)
    numbers = range(1, len(y.values) + 1)
    model = spec.degree or 1, spec.intercept is not False
    return Dataset(name, xs, y, numbers, spec.title or "", spec.source or "", fictional, *model)
