"""Merge neighbouring points when there are too many to draw one by one."""

from collections.abc import Sequence

import numpy as np

FINEST = 160


def merged(
    xs: Sequence[float],
    ys: Sequence[float],
    groups: Sequence[int] | None,
    weights: Sequence[float] | None,
    logs: tuple[bool, bool],
    most: int,
) -> list[tuple[float, float, int, int, float]]:
    """(mean x, mean y, group, cases, total weight) for each cell of the finest grid that leaves at most `most`.

    No case is lost, and one that is alone in its cell, as an outlier is, stays exactly where it was.
    """
    columns = np.array(xs), np.array(ys)
    group = np.zeros(len(xs), int) if groups is None else np.array(groups)
    shares = []
    for values, log in zip(columns, logs, strict=True):
        scaled = np.log(values) if log else values
        shares.append((scaled - scaled.min()) / (np.ptp(scaled) or 1))
    across = FINEST
    while True:
        up = max(across * 5 // 8, 1)
        x, y = (np.minimum((share * n).astype(int), n - 1) for share, n in zip(shares, (across, up), strict=True))
        cells = (group * up + y) * across + x
        counts = np.bincount(cells)
        filled = np.flatnonzero(counts)
        if len(filled) <= most or across == 1:
            break
        across = max(int(across * min((most / len(filled)) ** 0.5, 0.92)), 1)
    means = [(np.bincount(cells, v)[filled] / counts[filled]).clip(v.min(), v.max()).tolist() for v in columns]
    totals = np.bincount(cells, weights)[filled].tolist()
    return list(zip(*means, (filled // (up * across)).tolist(), counts[filled].tolist(), totals, strict=True))
