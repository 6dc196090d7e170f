"""The kinds of figure. Each makes a scene and its wording; `drawing.draw` turns a scene into SVG and PNG."""

FIGURES = {
    "scatter": "slopebook.figures.scatter:scatter",
    "quadrants": "slopebook.figures.quadrants:quadrants",
    "variation": "slopebook.figures.variation:variation",
    "residuals": "slopebook.figures.residuals:residuals",
    "normal_quantiles": "slopebook.figures.normal_quantiles:normal_quantiles",
    "influence": "slopebook.figures.influence:influence",
    "panels": "slopebook.figures.panels:panels",
    "matrix": "slopebook.figures.matrix:matrix",
    "bubbles": "slopebook.figures.bubbles:bubbles",
}
