"""A lab's state travels in a link, and its data as CSV."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.lab_driver import Lab


@pytest.fixture
def lab(tab, lab_site):
    return Lab.on(tab, lab_site)


def link_of(lab):
    lab.open_editor()
    lab.press("Copy a link")
    expect(lab.part("link")).to_be_visible()
    return lab.part("link").input_value()


def test_a_link_restores_the_data_the_view_the_line_and_the_marker(lab, new_tab):
    lab.type("1 2 3", "2 −3.5 5")
    lab.part("at").fill("7")
    lab.view("By eye")
    lab.part("slope").fill("-2")
    lab.root.get_by_label("Compare").check()
    opened = Lab(new_tab(), link_of(lab))
    assert opened.values == lab.values
    opened.view("Fit")
    assert opened.part("at").input_value() == "7"
    assert "Advertising ($ thousand)" in opened.text


def test_a_link_changes_only_its_own_lab(tab, new_tab, lab_site):
    second = Lab(tab, (lab_site / "two.html").as_uri(), index=1)
    second.type("1 2 3", "2 3 5")
    first = Lab(new_tab(), link_of(second))
    assert (first.values["Points"], Lab(first.tab, index=1).values["Points"]) == ("8", "3")


def test_a_long_state_is_kept_from_the_server_and_leaves_a_plain_anchor(lab, new_tab):
    lab.paste("Dose\tGain\n" + "\n".join(f"{i}\t{i * i % 97}" for i in range(1000)))
    link = link_of(lab)
    assert "?" not in link
    opened = Lab(new_tab(), link)
    assert opened.values == lab.values
    assert opened.part("y-title").inner_text() == "Gain"
    assert opened.tab.evaluate("document.querySelector(':target').className") == "lab"


@pytest.mark.parametrize("damage", [("x=1_2", "x=1_oops"), ("x=1_2", "x=1"), ("at=", "at=1e999999")])
def test_a_damaged_link_says_so_and_shows_the_authors_data(lab, new_tab, damage):
    lab.type("1 2 3", "2 3 5")
    opened = Lab(new_tab(), link_of(lab).replace(*damage))
    assert "damaged" in opened.text
    assert opened.values["Points"] == "8"


def test_the_download_holds_the_data_and_no_formula(lab):
    lab.paste('=1+1\tGain, "net" (£)\n1\t−2.5\n1,800.5\t3')
    with lab.tab.expect_download() as download:
        lab.press("Download CSV")
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert rows == [["'=1+1", 'Gain, "net" (£)'], ["1", "-2.5"], ["1800.5", "3"]]
