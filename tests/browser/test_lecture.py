"""One key projects a page's figures and questions."""

import pytest
from playwright.sync_api import expect

from tests.browser.theme_course import answer, built, choose, visit


@pytest.fixture
def project(tmp_path_factory):
    return built(tmp_path_factory)


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)
    return tab.inner_text(".stage")


def test_each_exhibit_has_a_screen_and_the_answer_comes_on_the_next_key(tab, project):
    assert "FIGURE 1.1" in press(visit(tab, project), "l")
    asked = press(tab, "ArrowRight")
    assert "Find the slope" in asked
    assert "1.50" not in asked
    assert "Answer: 1.50" in press(tab, "Space")
    expect(tab.locator(".stage .key")).to_be_in_viewport()
    assert press(tab, "PageUp") == asked
    assert "cannot cancel" in press(tab, "End", "ArrowRight")
    assert tab.inner_text(".lecture [role=status]") == "5 of 5, answer"


def test_the_lecturers_own_attempts_stay_off_the_screen_and_on_the_page(tab, project, axe):
    choose(visit(tab, project), "#closest", 2)
    press(tab, "l", "Home", *["PageDown"] * 3)
    assert tab.locator(".stage :is([data-mark], .verdict, .done)").count() == 0
    for part in ("img", ".choices"):
        expect(tab.locator(f".stage {part}")).to_be_in_viewport(ratio=1)
    press(tab, "PageDown")
    assert tab.inner_text(".stage [data-mark=right]") == "0.9"
    assert axe(tab, ".lecture") == []
    tab.keyboard.press("Escape")
    expect(tab.locator("#closest")).to_be_focused()
    assert tab.is_checked("#closest li:last-child input")


def test_a_lab_is_live_on_its_slide_and_returns_to_the_page(tab, project):
    press(visit(tab, project, "more/wide"), "l")
    assert tab.is_visible(".stage .lab-live")
    tab.keyboard.press("Escape")
    expect(tab.locator("main .lab-live")).to_be_visible()


def test_single_keys_spare_typing_and_can_be_turned_off(tab, project):
    answer(visit(tab, project), "")
    tab.keyboard.type("3/2l")
    assert tab.input_value("#slope input") == "3/2l"
    tab.click(".masthead [popovertarget]")
    tab.uncheck(".menu input")
    tab.reload()
    tab.keyboard.type("l/")
    assert tab.locator("dialog").count() == 0


def test_a_page_with_nothing_to_project_offers_no_lecture(tab, project):
    visit(tab, project, "index").keyboard.press("l")
    assert tab.locator("dialog, [data-action=lecture]:visible").count() == 0
