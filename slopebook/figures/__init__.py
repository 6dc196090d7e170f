"""The kinds of figure. Each makes a scene and its wording; `drawing.draw` turns a scene into SVG and PNG."""

FIGURES = {
    "scatter": "slopebook.figures.scatter:scatter",
    "residuals": "slopebook.figures.residuals:residuals",
}
