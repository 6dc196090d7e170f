"""The worked solutions that a page can call as `worked.NAME(...)`."""

SOLUTIONS = {
    "line": "slopebook.solutions.line:line",
    "r": "slopebook.solutions.r:r",
}
