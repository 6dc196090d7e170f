"""Progress stays in the browser."""

import pytest

from tests.browser.theme_course import FIT, answer, built, choose, course, visit

BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no', 'SecurityError'); } })"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }"


@pytest.fixture
def project(tmp_path_factory):
    return built(tmp_path_factory)


def done(tab):
    return tab.eval_on_selector_all(".question:has(.done)", "all => all.map((question) => question.id)")


def tally(tab, project):
    return visit(tab, project, "index").inner_text(".contents .tally")


def test_right_answers_are_remembered_and_counted_in_the_contents(tab, project):
    assert tally(tab, project) == "4 questions"
    answer(visit(tab, project), "1.5")
    choose(tab, "#closest", 0)
    tab.reload()
    assert done(tab) == ["slope"]
    assert tally(tab, project) == "1 of 4 done"
    assert visit(tab, project, "more/wide").text_content(".menu .tally") == "1 of 4"


def test_reset_asks_first_and_then_forgets(tab, project):
    answer(visit(tab, project), "1.5")
    tab.click(".masthead [popovertarget]")
    tab.once("dialog", lambda dialog: dialog.dismiss())
    tab.click(".reset")
    assert done(tab) == ["slope"]
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.click(".reset")
    assert (done(tab), tab.input_value("#slope input"), tab.inner_text("#slope .verdict")) == ([], "", "")
    assert tally(tab, project) == "4 questions"


def test_a_question_whose_key_changes_starts_afresh(tab, tmp_path):
    project = course(tmp_path)
    project.build()
    answer(visit(tab, project), "1.5")
    choose(tab, "#closest", 2)
    project.write("fit.md", FIT.replace("[2, 3, 5]", "[2, 3, 6]"))
    project.build()
    assert done(visit(tab, project)) == ["closest"]
    assert tally(tab, project) == "1 of 4 done"


def test_courses_keep_their_progress_apart(tab, project, tmp_path):
    other = course(tmp_path)
    other.build()
    answer(visit(tab, project), "1.5")
    assert done(visit(tab, other)) == []


@pytest.mark.parametrize("trouble", [BLOCKED, FULL], ids=["blocked", "full"])
def test_everything_works_without_storage(tab, project, trouble):
    tab.add_init_script(trouble)
    answer(visit(tab, project), "1.5")
    choose(tab, "#closest", 2)
    tab.click("[data-action=scheme]")
    assert done(tab) == ["slope", "closest"]


@pytest.mark.parametrize("damage", ["{not json", "null", '{"fit.html": 7}', '{"fit.html": {"slope": null}}'])
def test_a_damaged_record_is_started_again(tab, project, damage):
    answer(visit(tab, project), "1.5")
    tab.evaluate("text => localStorage.setItem(localStorage.key(0), text)", damage)
    tab.reload()
    choose(tab, "#closest", 2)
    assert done(tab) == ["closest"]
