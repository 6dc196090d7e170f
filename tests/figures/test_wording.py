import math
import random
import re
from dataclasses import replace

import pytest

from slopebook.data.edits import with_case
from tests.figures.gallery import ADS, ANSCOMBE, BRUSH, GALLERY, LAUNCHES, MOVED, grouped, make, named, noisy
from tests.support import dataset


def drawn(place):
    """Forty cases, each placed from its index and a source of noise."""
    rng = random.Random(1)
    places = [place(i, lambda: rng.gauss(0, 1)) for i in range(40)]
    return dataset(*([round(value, 3) for value in column] for column in zip(*places, strict=True)))


def test_alt_text_gives_the_subject_the_count_the_direction_the_line_and_the_outlier():
    assert make("scatter", MOVED, fit=True).wording.alt == (
        "Scatterplot of Functionality (points) against Price ($), with 29 points."
        " Price runs from $0.66 to $4.95 and Functionality runs from 39 points to 83 points."
        " The points tend to rise from left to right (r = 0.520). Case 19 lies far below the fit to the rest."
        " The least-squares line is ŷ = 46.549 + 5.799x."
    )


@pytest.mark.parametrize(
    ("data", "phrase"),
    [
        (ANSCOMBE[0], "tend to rise"),
        (ANSCOMBE[1], "follow a curve"),
        (ANSCOMBE[2], r"tend to rise.* Case 3 lies far above"),
        (ANSCOMBE[3], "Case 8 stands apart, at the top right. The other points lie on one vertical line"),
        (LAUNCHES, "tend to fall"),
        (dataset(range(-4, 5), [x * x for x in range(-4, 5)]), "curve that falls and then rises"),
        (dataset(range(9), [2**x for x in range(9)]), "follow a curve, and on the whole rise"),
        (noisy(200, slope=0), "little or no straight-line trend"),
        (dataset([1, 2, 3], [4, 4, 4]), "one horizontal line"),
        (dataset([1, 2], [4, 5]), "too few"),
        (with_case(noisy(21, slope=0), 21, x=30, y=35), "Case 21 stands apart, at the top right. The other.* no "),
        (with_case(noisy(5000, slope=0), 7, x=900, y=900), "Case 7 stands apart, at the top right. The other.* no "),
        (dataset([*range(1, 9), 16], [3, 4, 4, 6, 7, 9, 9, 10, 4]), "bottom right. The other points tend to rise"),
        (dataset([11.7, 13.9, 14.4, 17.2, 21.1, 21.1, 23.9], [3, 1, 1, 1, 1, 1, 2]), "The points show no clear trend"),
        (drawn(lambda i, e: (i % 2 * 10 + e(), e() - i % 2 * 10)), "two separate clusters, at the top left and bottom"),
        (drawn(lambda i, e: (i, 9 * math.cos(i / 3) + e())), "follow a wave"),
        (drawn(lambda i, e: (30 * math.cos(i) + e(), 30 * math.sin(i) + e())), "form a ring"),
        (drawn(lambda i, e: (i, 3 * i + i * (-1) ** i)), "tend to rise from left to right, fanning out to the right"),
    ],
)
def test_the_pattern_is_not_read_from_r_alone(data, phrase):
    assert re.search(phrase, make("scatter", data).wording.alt)


def test_groups_may_go_against_the_whole():
    data = grouped(dataset([1, 11, 2, 12, 3, 13], [3, 13, 2, 12, 1, 11]), ["low", "high"])
    alt = make("scatter", data).wording.alt
    assert re.search("Taken together, the points tend to rise.* Within low and high they tend to fall", alt)


def test_a_log_scale_is_described_as_it_looks():
    assert "tend to rise" in make("scatter", dataset(range(9), [2**x for x in range(9)]), log_y=True).wording.alt


def test_a_residual_plot_reports_a_curve_or_a_fan_only_when_there_is_one():
    fan = dataset(range(40), [x * (-1) ** x for x in range(40)])
    assert "spread more widely at high values" in make("residuals", fan).wording.alt
    assert "curve that rises and then falls" in make("residuals", ANSCOMBE[1]).wording.alt
    assert not re.search("curve|spread", make("residuals", noisy(60)).wording.alt)


def test_the_caption_counts_dropped_cases_and_credits_the_source():
    assert make("scatter", replace(LAUNCHES, source="NASA.")).wording.caption.endswith(
        "1 case with a missing value is left out. Source: NASA."
    )


def test_fictional_data_are_labelled_in_the_caption_and_the_picture():
    figure = make("residuals", ADS)
    assert "Fictional data." in figure.wording.caption
    assert "Fictional data." in figure.guarded.caption
    assert figure.spec.keys[-1].text == "Fictional data"
    assert not make("residuals", BRUSH).spec.keys


@pytest.mark.parametrize("name", sorted(set(GALLERY) - {"crowd"}))
def test_guarded_wording_gives_no_result(name):
    guarded = GALLERY[name]().guarded
    results = r"\b[rq] =|ŷ|y =|SS[TRE]|\b(tend|trend|falls?|rises|far|Set \d|Toothbrushes)\b|with \d+ points|counts are"
    assert not re.search(results, f"{guarded.alt} {guarded.caption}")
    assert re.search("plot|chart|graph", guarded.alt, re.IGNORECASE)


def test_a_question_is_not_told_which_case_is_influential():
    assert "19" not in repr(make("influence", MOVED).guarded).replace("1998", "")


def test_chance_is_seldom_taken_for_a_shape():
    alts = [make("scatter", noisy(n, seed=seed)).wording.alt for n in (12, 30, 80) for seed in range(40)]
    assert sum(bool(re.search("follow|form|fanning", alt)) for alt in alts) <= 4


@pytest.mark.parametrize(
    ("error", "phrase"),
    [
        (lambda i: -i / 4, "They drift downwards from left to right."),
        (lambda i: 5 * math.cos(i / 2), "They rise and fall in long runs."),
        (lambda i: 5 * (-1) ** i, "They zigzag"),
    ],
)
def test_residuals_in_order_are_described_in_order(error, phrase):
    data = drawn(lambda i, e: (i * 17 % 40, i * 17 % 40 + error(i) + e()))
    assert phrase in make("residuals", data, against="order").wording.alt


def test_a_question_points_to_the_data():
    assert "the Data link" in make("panels", ANSCOMBE).guarded.alt


def test_a_year_takes_no_comma():
    figure = make("scatter", named(dataset(range(2019, 2025), [1, 3, 2, 5, 4, 12000]), "Year", "Sales"), predict=2030)
    assert "Fitted value at Year = 2030" in [key.text for key in figure.spec.keys]
    assert "Year runs from 2019 to 2024 and Sales runs from 1 to 12,000." in figure.wording.alt


def test_a_difference_of_percentages_is_in_points():
    data = named(dataset([1, 2, 3], [2, 4, 6]), "Tax", "Rate", "%", "%")
    assert (
        "run of 1 percentage point and a rise of 2 percentage points" in make("scatter", data, rise=[1, 2]).wording.alt
    )
    assert make("residuals", data).spec.panels[0].y.title == "Residual (percentage points)"


def test_a_correlation_near_zero_has_the_decimals_of_its_neighbours():
    figure = make("panels", [dataset([1, 2, 3], [1, 5, 0.99]), ANSCOMBE[0]], show="r", digits=2)
    assert [panel.note for panel in figure.spec.panels] == ["r = 0.00", "r = 0.82"]
    assert "(r = 0.00)" in figure.wording.alt
