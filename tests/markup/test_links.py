import pytest


def test_links_and_images_work_from_a_subfolder(project):
    project.page('## Top {#top}\n\n{{ scatter(d, id="plot") }}', name="a one")
    project.write("week/my plot.png", b"png")
    project.page(
        '[x](../a%20one.md#top) ![A plot](<my plot.png>) {{ ref("../a one.md#plot") }} {{ ref("/a one.md") }}',
        name="week/two",
    )
    project.build()
    main = project.main("week/two")
    assert [(a["href"], a.text) for a in main.select("p a")][-3:] == [
        ("../a%20one.html#top", "x"),
        ("../a%20one.html#plot", "Figure 1.1"),
        ("../a%20one.html", "Trial"),
    ]
    assert main.img["src"] == "../week/my%20plot.png"
    assert project.output()["week/my plot.png"] == b"png"


def test_a_new_page_renumbers_the_figures_after_it(project):
    project.page("Text.", name="c")
    assert "Figure 2.1" in project.says("{{ scatter(d) }}")
    project.page("Text.", name="a")
    project.build()
    assert "Figure 3.1" in project.text()


def test_a_course_without_a_home_page_gets_its_contents_in_natural_order(project):
    for name in ("week10", "week2"):
        project.page("Text.", name=name)
    project.build()
    assert list(dict.fromkeys(a["href"] for a in project.main("index")("a"))) == ["week2.html", "week10.html"]


@pytest.mark.parametrize("address", ["../../secret.png", "link.png", "../secret.png"])
def test_an_image_outside_the_content_is_refused(project, tmp_path, address):
    project.page(f"![Secret]({address})")
    (tmp_path / "secret.png").write_text("secret")
    (project.root / "secret.png").write_text("secret")
    (project.root / "content/link.png").symlink_to(tmp_path / "secret.png")
    assert "content/page.md:6: error:" in project.refuse()


@pytest.mark.parametrize("name", ["marks.csv", "other.xlsx", "datasets.yml", "marks.data"])
def test_a_link_does_not_publish_a_data_file(project, name):
    project.write("marks.csv", "name,x,y\nA,1,2\nB,2,7\n")
    project.write("marks.data", "name x y")
    project.write("other.xlsx", b"marks")
    project.write("datasets.yml", "later: {file: other.xlsx, x: x, y: y}")
    project.page(f"[the data]({name})", datasets="d: {file: marks.csv, x: x, y: y}")
    assert f'content/page.md:6: error: data files such as "content/{name}" are never published' in project.refuse()


def test_a_handout_is_published(project):
    project.write("handouts/task.csv", "x,y")
    project.render("[the task](handouts/task.csv)")
    assert project.output()["handouts/task.csv"] == b"x,y"


def test_a_script_is_no_address(project):
    main = project.render("[go]({{ d.title }})", datasets="d: {title: 'javascript:alert(1)', x: [1, 2], y: [1, 3]}")
    assert "javascript" not in str(main)


def test_a_draft_and_its_data_are_kept_out(project):
    project.write(
        "next.md",
        "---\ntitle: Surprise\ndraft: true\ndatasets:\n  e: {x: [7717, 2], y: [1, 3]}\n---\n{{ scatter(e) }} {{ oops }}",
    )
    assert "See next week." in project.says("See [next week](next.md).")
    assert not [
        name
        for name, body in project.output().items()
        if b"Surprise" in body or b"next.html" in body or "figures/" in name
    ]


def test_a_link_to_a_folder_leads_to_its_index(project):
    project.write("week/index.md", "[home](/) [up](../) [here](./)")
    project.write("page.md", "[week](week/)")
    assert project.build().err == ""
    assert [a["href"] for a in project.main("week/index").select("p a")] == [
        "../index.html",
        "../index.html",
        "../week/index.html",
    ]


def test_a_linked_file_that_arrives_later_is_published(project):
    project.render("[try it](applet.html)")
    project.write("applet.html", "<p>Applet</p>")
    assert project.build().err == ""
    assert "applet.html" in project.output()
