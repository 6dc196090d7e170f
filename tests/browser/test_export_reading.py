"""The zip, and the one-file book, as a student opens them."""

import zipfile

import pytest

from tests.exports import sample as sample_course
from tests.exports.student import answer, served


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    return sample_course.built(tmp_path_factory.mktemp("reading"))


@pytest.fixture(scope="module")
def book(export):
    return export("html").as_uri()


def works(tab):
    assert answer(tab, 0, "-1.5") == "Correct."
    tab.locator(".lab-live").wait_for()
    assert tab.evaluate("Promise.all([...document.images].map((image) => image.decode().then(() => true)))")
    assert tab.evaluate("document.fonts.load('1em \"Slopebook Math\"').then((faces) => faces.length)") == 1
    tab.locator("[data-action=search]").click()
    tab.locator("dialog input").fill("heteroscedastic")
    tab.locator("dialog a").click()
    tab.locator("main").get_by_text("Heteroscedastic prose").wait_for()
    tab.get_by_role("link", name="the first page").click()
    tab.get_by_text("Which is closest").wait_for()


def test_the_zip_works_from_a_disk_and_under_a_sub_path(export, new_tab, tmp_path):
    zipfile.ZipFile(export("zip")).extractall(tmp_path / "stats 101/notes")
    with served(tmp_path) as address:
        for root in (tmp_path.as_uri(), address):
            tab = new_tab()
            tab.goto(f"{root}/stats%20101/notes/fit.html")
            works(tab)


def test_one_file_works_alone_and_offline(book, new_tab):
    tab, asked = new_tab(offline=True), []
    tab.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    tab.goto(book)
    tab.get_by_role("link", name="Start reading").click()
    works(tab)
    assert {url for url in asked if not url.startswith("data:")} == {book}


def test_one_file_has_unique_ids_and_no_dead_link(book, tab):
    tab.goto(book)
    ids = tab.eval_on_selector_all("[id]", "all => all.map((each) => each.id)")
    links = tab.eval_on_selector_all("a[href^='#']", "all => all.map((a) => decodeURIComponent(a.hash.slice(1)))")
    assert len(ids) == len(set(ids))
    assert {"page-week-2-drill--the-line", "page-fit--fn-note"} <= set(links) <= set(ids)


def test_one_file_hands_over_its_downloads(book, tab):
    tab.goto(f"{book}#page-fit")
    with tab.expect_download() as saved:
        tab.get_by_role("link", name="Download the workbook").click()
    assert saved.value.suggested_filename == "workbook.xlsx"
    assert "xl/workbook.xml" in zipfile.ZipFile(saved.value.path()).namelist()


def test_pages_with_like_names_and_text_that_ends_a_script_are_kept_apart(project, tab):
    for name in ("a b", "a-b", "é", "ü"):
        project.write(f"{name}.md", f"## Top\n\n`</script><!--<script>` in {name}")
    project.write("../theme/js/own.js", 'globalThis.own = "</script><!--";')
    tab.goto(sample_course.Exporter(project)("html").as_uri())
    assert len(set(tab.eval_on_selector_all("h2[id]", "all => all.map((each) => each.id)"))) == 4
    assert tab.evaluate("own") == "</script><!--"
