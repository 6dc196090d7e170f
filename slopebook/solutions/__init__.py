"""The worked solutions that a page can call as `worked.NAME(...)`."""

SOLUTIONS = {
    "line": "slopebook.solutions.line:line",
    "prediction": "slopebook.solutions.prediction:prediction",
    "q": "slopebook.solutions.q:q",
    "r": "slopebook.solutions.r:r",
    "r2": "slopebook.solutions.r2:r2",
    "read_line": "slopebook.solutions.read_line:read_line",
    "slope_interval": "slopebook.solutions.slope_interval:slope_interval",
    "slope_test": "slopebook.solutions.slope_test:slope_test",
}
