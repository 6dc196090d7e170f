import re
from dataclasses import replace

import pytest

from tests.figures.gallery import ADS, ANSCOMBE, BRUSH, GALLERY, LAUNCHES, MOVED, grouped, make, noisy
from tests.support import dataset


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
        (ANSCOMBE[3], "no steady trend apart from the most extreme"),
        (LAUNCHES, "tend to fall"),
        (dataset(range(-4, 5), [x * x for x in range(-4, 5)]), "curve that falls and then rises"),
        (dataset(range(9), [2**x for x in range(9)]), "follow a curve, and on the whole rise"),
        (noisy(200, slope=0), "little or no straight-line trend"),
        (dataset([1, 2, 3], [4, 4, 4]), "one horizontal line"),
        (dataset([1, 2], [4, 5]), "too few"),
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
    assert "follow a curve" in make("residuals", ANSCOMBE[1]).wording.alt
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
