"""What a page may read of a dataset and of its results: the names here, and nothing else."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, total_ordering
from typing import TYPE_CHECKING, Any

import stats
from slopebook import formatting
from slopebook.data.dataset import Dataset, Variable
from slopebook.data.edits import EDITS
from slopebook.data.given import Line, Sums
from slopebook.errors import Mistake, suggest
from slopebook.values.number import Number, as_number
from stats.flags import leverage_limit
from stats.summary import CASE_VALUES, FIT_VALUES, TERM_VALUES

if TYPE_CHECKING:
    from slopebook.values.scope import Scope

PROBABILITIES = ("p", "p_slope", "p_intercept", "p_f")
PREDICTION_VALUES = ("fitted", "ci_low", "ci_high", "pi_low", "pi_high", "se_mean", "se_new", "extrapolates")
QUADRANT_VALUES = ("upper_right", "upper_left", "lower_left", "lower_right", "on_a_line", "counted", "excess")
SUMS_VALUES = ("n", "sum_x", "sum_y", "sum_xx", "sum_yy", "sum_xy", "sxx", "syy", "sxy", "r", "slope", "intercept")

Member = Callable[["View"], object]


@dataclass(frozen=True)
class Equation:
    """Set as a formula, whether it stands inside one or in prose."""

    text: str


@dataclass(frozen=True)
class Function:
    """Something that a page can call. `function` is checked against its annotations first."""

    name: str
    function: Callable[..., object]


@dataclass(frozen=True, eq=False)
class View:
    """`origin` names the declared dataset, if any, that the subject comes from."""

    scope: "Scope"
    load: Callable[[], Any]
    description: str
    members: Mapping[str, Member]
    origin: str = ""

    @property
    def subject(self) -> Any:
        self.scope.touch(self.origin)
        return self.load()

    def get(self, name: str) -> object:
        if name not in self.members:
            raise Mistake(f'{self.description} has no value "{name}"{suggest(name, self.members)}')
        try:
            value = self.members[name](self)
        except stats.Undefined as reason:
            raise Mistake(f'"{name}" of {self.description} is undefined, because {reason}') from None
        if isinstance(value, float) and name in PROBABILITIES:
            return Number.computed(value, "probability")
        return wrap(self.scope, value, self)


@total_ordering
class FittedView(View):
    """A prediction, which prints and calculates as its fitted value."""

    @property
    def number(self) -> Number:
        return as_number(self.get("fitted"))

    def __eq__(self, other: object) -> bool:
        return self.number == other

    def __lt__(self, other: object) -> bool:
        return self.number < other


def wrap(scope: "Scope", value: object, parent: View | None = None) -> object:
    """Turn a result of the core into what a page sees."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Number.computed(value)
    if isinstance(value, list | tuple | stats.Cases):
        scope.spend(len(value))
        return [wrap(scope, item, parent) for item in value]
    if type(value) not in MEMBERS:
        return value
    origin = parent.origin if parent else ""
    noun, members = MEMBERS[type(value)]
    if isinstance(value, Dataset):
        description = f'this version of dataset "{origin}"'
    else:
        description = f"{noun} of {parent.description}" if parent else noun
    if isinstance(value, stats.Case) and parent:
        description = f"case {value.number} of {parent.description}"
        members = {**members, **_case_names(parent.subject, value.number)}
    kind = FittedView if isinstance(value, stats.Prediction) else View
    return kind(scope, lambda: value, description, members, origin)


def _attributes(*names: str, of: str = "") -> dict[str, Member]:
    def read(name: str, view: View) -> object:
        return getattr(getattr(view.subject, of) if of else view.subject, name)

    return {name: partial(read, name) for name in names}


def _methods(**functions: Callable[..., object]) -> dict[str, Member]:
    """Each function takes the subject first."""

    def bind(name: str, view: View) -> object:
        return view.scope.method(Function(name, functions[name]), view)

    return {name: partial(bind, name) for name in functions}


def _case_names(data: Dataset, number: int) -> dict[str, Member]:
    def read(column: Any, _: View) -> object:
        return column.values[data.position(number)]

    return {name: partial(read, column) for name, column in (("label", data.label), ("group", data.group)) if column}


def _case(data: Dataset, number: int) -> stats.Case:
    data.position(number)
    if number not in data.fit.numbers:
        raise Mistake(f'case {number} of dataset "{data.name}" has a missing value; with_case can fill it in')
    return data.fit.case(number)


def _term(data: Dataset, name: str) -> stats.Term:
    terms = {term.name: term for term in data.fit.terms}
    if name not in terms:
        raise Mistake(f'dataset "{data.name}" has no term "{name}"{suggest(name, terms)}')
    return terms[name]


def _predict(data: Dataset, *x: float, extrapolate: bool = False) -> stats.Prediction:
    """`extrapolate` only tells `slopebook check` that the author knows."""
    if len(x) != len(data.predictors):
        raise Mistake(f"predict needs a value for each of: {', '.join(data.fit.names)}")
    return data.fit.predict(*x)


def _level(view: View) -> Number:
    level = as_number(view.subject.confidence)
    return level.shown_as("percent", len(formatting.trimmed(100 * level.value, 6).partition(".")[2]))


def _letter(view: View) -> str:
    if view.subject not in view.scope.plots:
        raise Mistake(f"{view.description} has a letter only inside a question that lists it in plots=")
    return chr(ord("A") + view.scope.plots.index(view.subject))


def _flagged(*kinds: str) -> Member:
    return lambda view: [flag.number for flag in view.subject.fit.warnings if flag.kind in kinds]


def _line_equation(view: View) -> Equation:
    line, style = view.subject, view.scope.style
    terms = [(formatting.trimmed(value, style.digits), x) for value, x in ((line.intercept, ""), (line.slope, "x"))]
    return Equation(f"ŷ = {style.sum(terms)}")


DATASET: dict[str, Member] = {
    **_attributes(*FIT_VALUES, "terms", "cases", "quadrants", of="fit"),
    **_attributes("title", "source", "fictional", "x", "y"),
    **_methods(case=_case, term=_term, predict=_predict, **EDITS),
    "confidence": _level,
    "equation": lambda view: Equation(view.scope.style.equation(view.subject.fit)),
    "sums": lambda view: Sums.of(view.subject),
    "letter": _letter,
    "outliers": _flagged("outlier"),
    "high_leverage": _flagged("leverage"),
    "leverage_limit": lambda view: leverage_limit(view.subject.fit),
}
MEMBERS: dict[type, tuple[str, dict[str, Member]]] = {
    Dataset: ("a dataset", DATASET),
    Variable: ("a variable", _attributes("name", "label", "unit", "heading")),
    stats.Case: ("a case", _attributes("number", "x", "y", *CASE_VALUES)),
    stats.Term: ("a term", _attributes(*TERM_VALUES)),
    stats.Prediction: ("a prediction", _attributes(*PREDICTION_VALUES)),
    stats.Quadrants: ("the quadrants", _attributes(*QUADRANT_VALUES)),
    Sums: ("a set of sums", _attributes(*SUMS_VALUES)),
    Line: (
        "a line",
        {
            **_attributes("slope", "intercept", "x", "y"),
            **_methods(predict=Line.predict, residual=Line.residual, sse=Line.sse),
            "equation": _line_equation,
        },
    ),
}
