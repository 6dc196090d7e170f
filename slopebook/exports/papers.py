"""Practice papers, each with its own versions of the questions on generated data, and their answer sheets."""

from dataclasses import replace

from slopebook import pipeline, site
from slopebook.exports import bank, book, tree
from slopebook.exports.order import Order


def leaves(order: Order) -> list[book.Leaf]:
    """Answers come after every paper, so that the papers can be printed without them."""
    course = order.course
    # Versions are told apart by their keys, and papers without answers must be the same papers.
    keyed = course if course.job.solutions else pipeline.gather(replace(course.job, solutions=True))
    tasks = bank.tasks(order, keyed, tree.drop_downloads)
    varied, fixed = [task for task in tasks if task.varies], [task for task in tasks if not task.varies]
    count = len(varied[0].versions) if varied else 0
    papers = {f"Paper {i + 1}": [(task, task.versions[i]) for task in varied] for i in range(count)}
    if fixed:
        papers["Questions for everyone"] = [(task, task.versions[0]) for task in fixed]
    if not varied:
        order.note("no question shows generated data, so there is only one paper")

    withheld = {page.url for page in course.by_url.values() if order.withholds(page)}
    parts = {title: order.render("export/paper.html", questions=asked) for title, asked in papers.items()}
    if course.job.solutions:
        for url in sorted(withheld):
            order.note("this page has `solutions: false`, so its questions have no answers", course.by_url[url])
        for title, asked in papers.items():
            parts[f"{title}: answers"] = order.render("export/answers.html", questions=asked, withheld=withheld)
    held = bank.collect(keyed, tasks, list(parts.values()))
    cover = site.Item("", "", course.job.settings.title, f"Practice papers, from seed {order.seed}", 0, False)
    return [
        book.Leaf("cover", cover, "", is_home=True, listed=False),
        *(
            book.Leaf(f"part-{i}", cover._replace(url=f"#part-{i}", title=title, summary=""), book.embed(html, held))
            for i, (title, html) in enumerate(parts.items(), 1)
        ),
    ]
