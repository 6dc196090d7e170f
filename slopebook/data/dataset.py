"""A dataset in memory: the columns that its declaration names, and no others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import TypeVar

import stats
from slopebook.errors import Mistake, Problem

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Variable:
    """A numeric column, None where a value is missing. With `origin`, an ISO date, the values are days since then."""

    name: str
    label: str
    values: Sequence[Decimal | None]
    unit: str = ""
    origin: str = ""

    @property
    def heading(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label


@dataclass(frozen=True, eq=False)
class Category:
    """A text column: each case's group, or its name."""

    name: str
    label: str
    values: Sequence[str]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Every column has a value for each of `numbers`, incomplete cases included. `fit` holds the complete ones."""

    name: str
    predictors: tuple[Variable, ...]
    y: Variable
    numbers: Sequence[int]
    title: str = ""
    source: str = ""
    fictional: bool = False
    degree: int = 1
    intercept: bool = True
    confidence: float = 0.95
    group: Category | None = None
    label: Category | None = None
    size: Variable | None = None
    notes: tuple[Problem, ...] = ()

    @property
    def x(self) -> Variable:
        if len(self.predictors) > 1:
            raise Mistake(f'dataset "{self.name}" has several predictors, and this needs one; choose with pair(x, y)')
        return self.predictors[0]

    @property
    def variables(self) -> tuple[Variable, ...]:
        return (*self.predictors, self.y)

    @cached_property
    def fit(self) -> stats.Fit:
        return stats.fit(
            {variable.name: variable.values for variable in self.predictors},
            self.y.values,
            degree=self.degree,
            intercept=self.intercept,
            confidence=self.confidence,
            numbers=self.numbers,
        )

    def complete(self, values: Sequence[T]) -> Sequence[T]:
        """Keep a column's values for the complete cases, so that they line up with the fit's."""
        if not self.fit.dropped:
            return values
        kept = set(self.fit.numbers)
        return [value for number, value in zip(self.numbers, values, strict=True) if number in kept]

    def position(self, number: int) -> int:
        if number not in self.numbers:
            span = f"; its cases run from {self.numbers[0]} to {self.numbers[-1]}" if self.numbers else ""
            if self.numbers and self.numbers[0] < number < self.numbers[-1]:
                span = "; it has been left out"
            raise Mistake(f'dataset "{self.name}" has no case {number}{span}')
        return self.numbers.index(number)

    def take(self, positions: Sequence[int]) -> "Dataset":
        """The same dataset with only these rows, which keep their numbers."""

        def pick(values: Sequence[T]) -> list[T]:
            return [values[i] for i in positions]

        return replace(
            self,
            predictors=tuple(replace(x, values=pick(x.values)) for x in self.predictors),
            y=replace(self.y, values=pick(self.y.values)),
            numbers=pick(self.numbers),
            group=self.group and replace(self.group, values=pick(self.group.values)),
            label=self.label and replace(self.label, values=pick(self.label.values)),
            size=self.size and replace(self.size, values=pick(self.size.values)),
        )
