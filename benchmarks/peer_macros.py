"""What the author of a MkDocs or Zensical course must write to get the same numbers and figures."""

import base64
import io
from typing import Any

import numpy as np
from matplotlib import pyplot


def define_env(env: Any) -> None:
    env.macro(lesson, "lesson")


def lesson(number: int) -> dict[str, str]:
    x, y = np.loadtxt(f"data/{number}.csv", delimiter=",", skiprows=1).T
    slope, intercept = np.polyfit(x, y, 1)
    values = {
        "mean_x": x.mean(),
        "mean_y": y.mean(),
        "slope": slope,
        "intercept": intercept,
        "r": np.corrcoef(x, y)[0, 1],
    }
    figures = {"scatter": picture(x, y, intercept, slope), "residuals": picture(x, y - intercept - slope * x, 0, 0)}
    return {name: f"{value:.3f}" for name, value in values.items()} | figures | {"n": str(len(x))}


def picture(x: Any, y: Any, intercept: float, slope: float) -> str:
    figure, axes = pyplot.subplots(layout="constrained")
    axes.plot(x, y, "o", x, intercept + slope * x, "-")
    axes.set(xlabel="x", ylabel="y")
    svg, png = io.BytesIO(), io.BytesIO()
    figure.savefig(svg, format="svg")
    figure.savefig(png, format="png", dpi=150)
    pyplot.close(figure)
    drawing, bitmap = (base64.b64encode(image.getvalue()).decode() for image in (svg, png))
    return (
        f'<a download href="data:image/png;base64,{bitmap}"><img alt="" src="data:image/svg+xml;base64,{drawing}"></a>'
    )
