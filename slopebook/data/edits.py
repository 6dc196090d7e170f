"""What-if versions of a dataset, which pages make with calls such as `brush.without(19)`."""

from dataclasses import replace
from decimal import Decimal

from slopebook.data.dataset import Dataset, Variable
from slopebook.errors import Mistake, suggest


def with_case(data: Dataset, number: int, *, x: float | None = None, y: float | None = None) -> Dataset:
    """Move a case, or fill in its missing value."""
    if x is None and y is None:
        raise Mistake("with_case needs x=, y= or both")
    position = data.position(number)

    def moved(variable: Variable, value: float) -> Variable:
        values = list(variable.values)
        values[position] = Decimal(repr(value))
        return replace(variable, values=values)

    predictors = data.predictors if x is None else (moved(data.x, x),)
    return replace(data, predictors=predictors, y=data.y if y is None else moved(data.y, y))


def without(data: Dataset, *numbers: int) -> Dataset:
    gone = {data.position(number) for number in numbers}
    return data.take([i for i in range(len(data.numbers)) if i not in gone])


def between(data: Dataset, first: int, last: int) -> Dataset:
    """Cases `first` to `last`, both included."""
    return data.take(range(data.position(first), data.position(last) + 1))


def only(data: Dataset, group: str) -> Dataset:
    """The cases of one group."""
    if not data.group:
        raise Mistake(f'dataset "{data.name}" names no group column')
    if group not in data.group.values:
        raise Mistake(f'dataset "{data.name}" has no group "{group}"{suggest(group, data.group.values)}')
    return data.take([i for i, value in enumerate(data.group.values) if value == group])


def pair(data: Dataset, x: str, y: str | None = None) -> Dataset:
    """A straight-line dataset of two of this one's variables; y stays the response unless named."""
    variables = {variable.name: variable for variable in data.variables}
    for name in (x, y):
        if name is not None and name not in variables:
            raise Mistake(f'dataset "{data.name}" has no variable "{name}"{suggest(name, variables)}')
    return replace(data, predictors=(variables[x],), y=data.y if y is None else variables[y], degree=1)


def swapped(data: Dataset) -> Dataset:
    return replace(data, predictors=(data.y,), y=data.x)


EDITS = {edit.__name__: edit for edit in (with_case, without, between, only, pair, swapped)}
