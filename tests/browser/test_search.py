"""Search works from a disk and under any sub-path."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.theme_course import built, visit


@pytest.fixture
def project(tmp_path_factory):
    return built(tmp_path_factory)


@pytest.fixture
def hosted(project, tmp_path):
    shutil.copytree(project.site, tmp_path / "units" / "stats 101")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/units/stats%20101/"
        server.shutdown()


def search(tab, words):
    tab.keyboard.press("/")
    tab.keyboard.type(words)
    return tab.locator(".search li a")


def test_search_loads_on_first_use_and_leads_to_the_section(tab, project):
    loaded = []
    tab.on("request", lambda request: loaded.append(request.url))
    visit(tab, project, "more/wide")
    assert not [url for url in loaded if "search" in url.rpartition("/")[2]]
    expect(search(tab, "heterosced").locator("mark")).to_have_text(["heteroscedastic"])
    tab.keyboard.press("Enter")
    tab.wait_for_url((project.site / "fit.html").as_uri() + "#the-picture")


def test_search_under_a_sub_path_never_takes_a_cached_index(tab, hosted):
    tab.goto(hosted + "fit.html")
    with tab.expect_request(lambda request: request.url.startswith(hosted + "assets/search-index.js?")):
        expect(search(tab, "leverage")).to_have_count(1)
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    tab.wait_for_url(hosted + "more/wide.html#leverage")


def test_search_forgives_accents_and_slips_and_keeps_text_as_text(tab, project, axe):
    results = search(visit(tab, project), "cafe heteroscedastik")
    expect(results.locator("mark")).to_have_text(["heteroscedastic", "café"])
    assert axe(tab, ".search") == []
    tab.fill(".search input", "<img src=x> (")
    expect(tab.locator(".search [role=status]")).to_have_text("No results")
    tab.keyboard.press("Escape")
    expect(tab.locator(".search")).to_be_hidden()


def test_a_missing_index_is_reported(tab, hosted):
    tab.route("**/search-index.js*", lambda route: route.abort())
    tab.goto(hosted + "fit.html")
    search(tab, "fan")
    expect(tab.locator(".search [role=status]")).to_have_text("The search index could not be loaded.")


def test_search_finds_other_forms_of_a_word(tab, project):
    results = search(visit(tab, project), "extrapolate correlated confounding plotted")
    expect(results.locator("mark")).to_have_text(["Extrapolation", "correlation", "confounders", "plot"])
