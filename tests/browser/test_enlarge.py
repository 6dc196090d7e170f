"""A figure opens at full size on a phone."""

from playwright.sync_api import expect

from tests.browser.theme_course import built, visit


def test_a_tap_or_a_key_enlarges_a_figure_in_a_dialog_that_scrolls(new_tab, tmp_path_factory, axe):
    tab = visit(new_tab(viewport={"width": 360, "height": 700}, has_touch=True), built(tmp_path_factory))
    small, large, opener = (tab.locator(part) for part in ("#picture img", ".enlarged img", "#picture button"))
    small.tap()
    assert large.bounding_box()["width"] > 1.5 * small.bounding_box()["width"]
    assert axe(tab, ".enlarged") == []
    large.tap()
    expect(large).to_have_count(0)
    opener.press("Enter")
    tab.keyboard.press("ArrowRight")
    tab.wait_for_function("document.querySelector('.enlarged > div').scrollLeft > 0")
    tab.keyboard.press("Escape")
    expect(opener).to_be_focused()
    tab.keyboard.press("l")
    tab.tap(".stage img")
    assert tab.locator(".enlarged, .stage button").count() == 0
