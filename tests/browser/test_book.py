"""The one-file book shows one page at a time, and without scripts reads from top to bottom."""

import pytest
from playwright.sync_api import expect

from tests.browser.theme_course import answer, course
from tests.support import slopebook

SLOPE = ".question[data-kind=number]"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    done = slopebook("export", "html", course(root).root, "--out", root / "book.html")
    assert done.status == 0, done.err
    return (root / "book.html").as_uri()


def shows(tab, *titles):
    expect(tab.locator("h1:visible")).to_have_text(list(titles))


def test_links_and_the_back_button_turn_the_pages(tab, book, axe):
    tab.goto(book)
    shows(tab, "Trial course")
    tab.click("text=Start reading")
    tab.click("[rel=next]:visible")
    shows(tab, "Wide things")
    assert tab.title() == "Wide things · Trial course"
    tab.click(".admonition.note a")
    expect(tab.locator(".figure:visible").first).to_be_in_viewport()
    tab.reload()
    shows(tab, "Fitting a line")
    assert axe(tab) == []
    tab.go_back()
    shows(tab, "Wide things")


def test_search_progress_and_lectures_work_across_pages(tab, book):
    tab.goto(book)
    tab.keyboard.press("/")
    tab.keyboard.type("find the slope\n")
    shows(tab, "Fitting a line")
    answer(tab, "1.5", SLOPE)
    tab.click("[data-action=lecture]")
    assert " of 5" in tab.inner_text(".lecture [role=status]")
    tab.keyboard.press("Escape")
    tab.click(".masthead [popovertarget]")
    tab.click(".menu-head a")
    expect(tab.locator(".menu")).to_be_hidden()
    expect(tab.locator(".contents .tally").first).to_have_text("1 of 4 done")


def test_without_scripts_every_page_shows(new_tab, book):
    tab = new_tab(java_script_enabled=False)
    tab.goto(book)
    assert tab.locator("h1:visible").all_inner_texts() == ["Trial course", "Fitting a line", "Wide things"]
