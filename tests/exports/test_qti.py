import re
import zipfile
from xml.etree import ElementTree

import pytest


def quizzes(package):
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    names = [each.get("href") for each in manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']")]
    return [ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", package.read(name), count=1)) for name in names]


def holds(condition, response):
    """A QTI 1.2 condition, for a typed number or a set of chosen labels."""
    parts = [holds(part, response) for part in condition]
    match condition.tag:
        case "varequal":
            return condition.text in response if isinstance(response, set) else float(condition.text) == response
        case "vargt" | "vargte" | "varlte":
            bound = float(condition.text)
            return {"vargt": response > bound, "vargte": response >= bound, "varlte": response <= bound}[condition.tag]
    return {"or": any(parts), "not": not any(parts)}.get(condition.tag, all(parts))


def score(item, response):
    scoring = [each for each in item.iter("respcondition") if each.find("setvar") is not None]
    return sum(float(each.findtext("setvar")) for each in scoring if holds(each.find("conditionvar"), response))


@pytest.fixture(scope="module")
def package(sample):
    return zipfile.ZipFile(sample("qti", "--variants", 3))


@pytest.fixture(scope="module")
def items(package):
    return list(quizzes(package)[0].iter("item"))


def test_items_name_canvas_types(items):
    kinds = ["numerical", "multiple_choice", "multiple_answers", "essay", "numerical"]
    assert [item.findtext(".//fieldentry") for item in items] == [f"{kind}_question" for kind in kinds]


def test_only_right_answers_score(items):
    assert [score(items[0], typed) for typed in (-1.5, -1.5004, -1.501, 1.5, -0.643)] == [100, 100, 0, 0, 0]
    assert [score(items[1], {label}) for label in "1234"] == [100, 0, 0, 0]
    assert [score(items[2], set(labels)) for labels in ("134", "13", "1234")] == [100, 0, 0]
    assert [score(items[4], typed) for typed in (0.00004, 0.00004004, 0.0000401, 0)] == [100, 100, 0, 0]


def test_no_slip_is_listed_since_canvas_would_mark_it_right(items):
    assert [each.text for each in items[0].iter("varequal")] == ["-1.500"]


def test_a_small_key_is_a_precision_answer_which_canvas_does_not_round(items):
    assert [(end.tag, end.text) for end in items[4].find(".//and")] == [
        ("vargt", "0.00003995"),
        ("varlte", "0.00004005"),
    ]


def test_feedback_is_linked_to_its_choice(items):
    (link,) = (each for each in items[2].iter("respcondition") if each.find("displayfeedback") is not None)
    assert link.findtext(".//varequal") == "2"
    feedback = items[2].find(f"itemfeedback[@ident='{link.find('displayfeedback').get('linkrefid')}']")
    assert feedback.findtext(".//mattext") == "Look again."


def test_a_group_picks_one_version(package):
    group = quizzes(package)[1].find(".//section/section")
    assert group.findtext(".//selection_number") == "1"
    assert len({item.get("ident") for item in group.findall("item")}) == 3


def test_the_html_is_what_canvas_keeps_and_its_files_are_in_the_package(package):
    html = "".join(text.text for quiz in quizzes(package) for text in quiz.iter("mattext"))
    assert "<math>" in html
    assert not re.search(r"<(script|form|svg|details|input)|data:|\.svg", html)
    listed = {
        file.get("href") for file in ElementTree.fromstring(package.read("imsmanifest.xml")).iterfind(".//{*}file")
    }
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    assert set(re.findall('(?:src|href)="([^"]*)"', html)) == {name for name in listed if name.startswith("files/")}


def test_a_question_that_canvas_would_empty_is_refused(project, export):
    project.page("{% question answer=1 %}" + "Long words. " * 1400 + "{% endquestion %}")
    assert "content/page.md:6: error: Canvas cannot hold a question" in export.refused("qti")
