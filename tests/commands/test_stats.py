import json

import pytest

from tests.support import ROOT, slopebook

BRUSH = (ROOT / "content/data/toothbrush.csv", "--x", "price", "--y", "functionality")


def test_json_has_full_precision():
    values = json.loads(slopebook("stats", *BRUSH, "--json").out)
    # From R 4.2.2.
    assert values["slope"] == pytest.approx(6.939276842141191, rel=1e-14)
    assert values["terms"][0]["standardised"] is None
    assert len(values["cases"]) == 29


def test_the_report_is_readable():
    assert {"6.939", "0.664", "214.860"} <= set(slopebook("stats", *BRUSH).out.split())


def test_an_undefined_value_is_null_with_its_reason(tmp_path):
    (tmp_path / "d.csv").write_text("x,y\n1,4\n2,4\n3,4\n")
    values = json.loads(slopebook("stats", tmp_path / "d.csv", "--x", "x", "--y", "y", "--json").out)
    assert (values["slope"], values["r"], values["undefined"]["r"]) == (0, None, "every y is the same")


def test_a_missing_file_is_named(tmp_path):
    done = slopebook("stats", tmp_path / "gone.csv", *BRUSH[1:])
    assert (done.status, "gone.csv" in done.err) == (1, True)
