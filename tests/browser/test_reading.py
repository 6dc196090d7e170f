"""A page reads well on a phone, on paper, without scripts, and in a project's own colours."""

import subprocess
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.theme_course import built, course, visit
from tests.support import Project, program

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def project(tmp_path_factory):
    return built(tmp_path_factory)


def corner(tab, selector):
    """The colour that a reader sees just inside an element's top right corner."""
    picture = Image.open(BytesIO(tab.locator(selector).screenshot())).convert("RGB")
    return picture.getpixel((picture.width - 3, 2))


def printed(tab):
    done = subprocess.run([program("pdftotext"), "-", "-"], input=tab.pdf(), capture_output=True, check=True)
    return " ".join(done.stdout.decode().split())


@pytest.mark.parametrize("name", ["index", "fit", "more/wide"])
def test_a_phone_never_scrolls_sideways(new_tab, project, axe, name):
    tab = visit(new_tab(viewport=PHONE, color_scheme="dark"), project, name)
    tab.evaluate("document.fonts.ready")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    assert axe(tab) == []


def test_wide_things_scroll_by_keyboard(new_tab, project):
    tab = visit(new_tab(viewport=PHONE), project, "more/wide")
    for wide in ("main > p > .math > math", ".formula", "main > table"):
        expect(tab.locator(wide).first).to_have_attribute("tabindex", "0")
        tab.press(wide, "ArrowRight")
        tab.wait_for_function("wide => document.querySelector(wide).scrollLeft > 0", arg=wide)


def test_the_shipped_math_font_stretches_brackets(tab, project):
    visit(tab, project, "more/wide").evaluate("document.fonts.ready")
    assert "Slopebook Math" in tab.evaluate("[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)")
    bracket, plus = (tab.locator(f".formula mo:text-is('{sign}')").first.bounding_box() for sign in "(+")
    assert bracket["height"] > 3 * plus["height"]


def test_punctuation_stays_on_the_line_of_its_formula(tab, tmp_path):
    project = Project(tmp_path)
    project.render("Some words, $x + y$, and more.")
    widths_that_split = """(math) => {
      const [paragraph, comma] = [math.closest("p"), new Range()];
      comma.setStart(paragraph.lastChild, 0);
      comma.setEnd(paragraph.lastChild, 1);
      return Array.from({ length: 120 }, (_, i) => 90 + i).filter((width) => {
        paragraph.style.width = `${width}px`;
        return comma.getBoundingClientRect().left < math.getBoundingClientRect().left;
      });
    }"""
    assert visit(tab, project, "page").eval_on_selector("math", widths_that_split) == []


def test_a_plot_melts_into_the_paper_in_both_schemes_and_the_choice_is_kept(new_tab, project):
    tab = visit(new_tab(color_scheme="dark"), project)
    assert corner(tab, "#picture img") == corner(tab, ".masthead") == (0x17, 0x19, 0x1D)
    tab.click("[data-action=scheme]")
    tab.reload()
    assert corner(tab, "#picture img") == corner(tab, ".masthead") == (0xFD, 0xFC, 0xF9)


@pytest.mark.parametrize("scripts", [True, False])
def test_print_is_a_light_handout_with_solutions_open(new_tab, project, scripts):
    tab = visit(new_tab(java_script_enabled=scripts, color_scheme="dark"), project)
    text = printed(tab)
    assert all(words in text for words in ("Answer: 1.50", "So the line climbs", "cannot cancel"))
    assert not [words for words in ("Check ", "Next step", "Search", "PNG", "You swapped") if words in text]
    tab.emulate_media(media="print")
    assert corner(tab, "h1") == corner(tab, "#picture img") == (255, 255, 255)


def test_without_scripts_solutions_and_the_contents_still_open(new_tab, project):
    tab = visit(new_tab(java_script_enabled=False, viewport=PHONE), project)
    tab.click("#slope summary")
    assert tab.locator("#slope .step:visible").count() == tab.locator("#slope .step").count() > 1
    assert tab.locator("button:visible").count() == 1
    tab.click("button:visible")
    tab.click(".menu >> text=Wide things")
    assert tab.inner_text("h1") == "Wide things"
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_the_keyboard_skips_to_the_text_and_opens_the_contents(tab, project, axe):
    visit(tab, project)
    for key in ("Tab", "Enter", "Tab"):
        tab.keyboard.press(key)
    assert tab.evaluate("document.querySelector('main').contains(document.activeElement)")
    tab.press(".masthead [popovertarget]", "Enter")
    assert axe(tab, ".menu") == []
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    tab.wait_for_url("**/more/wide.html")


def test_the_outline_follows_the_reader(tab, project):
    visit(tab, project).click(".outline >> text=Practice")
    expect(tab.locator(".outline [aria-current]")).to_have_text("Practice")


def test_a_page_of_two_figures_loads_under_250_kb(tab, project):
    responses = []
    tab.on("response", lambda response: responses.append(response))
    visit(tab, project).evaluate("document.fonts.ready")
    assert 100_000 < sum(len(response.body()) for response in responses) < 250_000


def test_a_project_overrides_colours_and_one_template(tab, tmp_path):
    project = course(tmp_path)
    project.write("../theme/css/custom.css", ":root { --paper: #fff0e0; }")
    project.write(
        "../theme/templates/page.html", '{% extends "base.html" %}{% block main %}<h1>Ours</h1>{{ body }}{% endblock %}'
    )
    project.build()
    assert visit(tab, project).inner_text("h1") == "Ours"
    assert corner(tab, "#picture img") == corner(tab, ".masthead") == (0xFF, 0xF0, 0xE0)
