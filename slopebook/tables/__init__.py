"""The tables that a page can call, by name."""

TABLES = {
    "anova": "slopebook.tables.anova:anova",
    "coefficients": "slopebook.tables.coefficients:coefficients",
    "report": "slopebook.tables.report:report",
}
