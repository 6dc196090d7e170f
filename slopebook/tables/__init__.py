"""The tables that a page can call, by name."""

TABLES = {
    "anova": "slopebook.tables.anova:anova",
    "cases": "slopebook.tables.cases:cases",
    "coefficients": "slopebook.tables.coefficients:coefficients",
    "correlations": "slopebook.tables.correlations:correlations",
    "data": "slopebook.tables.data:data",
    "report": "slopebook.tables.report:report",
}
