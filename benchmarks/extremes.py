"""Projects that are past a limit, each with words that its refusal must hold."""

import sys

GIGABYTE = 2**30
TINY = "d: {x: [1, 2, 3], y: [2, 3, 5]}"
WORK = "too much work"


def cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))


def page(body: str, datasets: str = TINY) -> dict[str, str]:
    return {"page.md": f"---\ndatasets:\n  {datasets}\n---\n{body}\n"}


def table(rows: str, more: str = "") -> dict[str, str]:
    return page("{{ d.slope }}", f"d: {{file: d.csv, x: x, y: y{more}}}") | {"d.csv": f"x,y\n1,2\n2,3\n{rows}\n"}


def loops(body: str) -> dict[str, str]:
    return page("{% for i in range(1000) %}" * 3 + body + "{% endfor %}" * 3)


def doubling(start: str, double: str) -> dict[str, str]:
    return page(f"{{% set a = {start} %}}" + f"{{% set a = {double} %}}" * 60 + "{{ a }}")


ALIASES = "a0: &a0 [1, 1]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(25))
EXTREMES: dict[str, tuple[dict[str, str], str]] = {
    "exponent in a cell": (table("3,1e999999999"), "1e999999999"),
    "digits in a cell": (table("3," + "7" * 1000), "digits"),
    "degree": (table("3,5", ", degree: 1000000"), "degree"),
    "generated points": (page("{{ d.r }}", "d: {generate: line, n: 1000000000, seed: 1}"), "at most"),
    "YAML aliases": (page("") | {"datasets.yml": ALIASES}, "limit"),
    "YAML nesting": (page("") | {"datasets.yml": "a: " + "[" * 100_000}, "limit"),
    "a loop of a billion turns": (page("{% for i in range(1000000000) %}{% endfor %}"), WORK),
    "nested loops": (loops(""), WORK),
    "loops of numbers": (loops("{{ d.slope * i }}"), WORK),
    "loops of refits": (loops("{{ d.with_case(1, y=i).r2 }}"), WORK),
    "loops of solutions": (loops("{{ worked.line(d) }}"), WORK),
    "loops of figures": (loops("{{ scatter(d.with_case(1, y=i)) }}"), "limit"),
    "loops of mistakes": (loops("{{ d.slop }}"), WORK),
    "loops of text": (page("{% for i in range(100000) %}" + "word " * 20_000 + "{% endfor %}"), WORK),
    "a page that includes itself": ({"page.md": '{% include "page.md" %}' * 2}, "include itself"),
    "a macro that calls itself": (page("{% macro f() %}{{ f() }}{{ f() }}{% endmacro %}{{ f() }}"), "uses itself"),
    "doubling text": (doubling('"ab"', "a ~ a"), WORK),
    "doubling lists": (doubling("[1]", "[a, a]"), WORK),
    "doubling digits": (doubling("7", "a * a"), "too large"),
    "a huge power": (page("{{ 9 ** (9 ** 9) }}"), "too large"),
    "repeated text": (page('{{ "a" * 1000000000 }}'), "expected a number"),
    "an infinite number": (page("{{ 1e999999999 }}"), "too large"),
    "nested brackets": (page("{{ " + "(" * 5000 + "1" + ")" * 5000 + " }}"), "nested too deeply"),
    "nested TeX": (page("$" + r"\sqrt" * 1900 + " x$"), "levels of nesting"),
    "an endless paragraph": (page("[" * 100_000), "limited to"),
    "an endless page": (page("word\n\n" * 1_000_000), "limited to"),
}
