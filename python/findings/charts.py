"""Line charts as SVG files. The same figures give the same bytes."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from estimates import Estimate

Curve = Mapping[int, Estimate]
Panel = Mapping[str, Curve]

# These colours stay apart for readers who are colour-blind, and the markers for those who print in black.
_STYLES = [("#0072b2", "o"), ("#e69f00", "s"), ("#009e73", "^")]


def draw_shares(path: Path, panels: Mapping[str, Panel], x_label: str, y_label: str) -> None:
    """Draws titled panels side by side, each with named curves of shares and their errors."""
    figure = Figure(figsize=(7.5, 3.2), layout="constrained")
    row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, curves) in zip(row, panels.items(), strict=True):
        for (name, curve), (colour, marker) in zip(curves.items(), _STYLES, strict=False):
            values = [estimate.value for estimate in curve.values()]
            errors = [estimate.error for estimate in curve.values()]
            axes.errorbar(list(curve), values, errors, label=name, color=colour, marker=marker, markersize=4)
        axes.set(title=title, xlabel=x_label, ylim=(-0.03, 1.03))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e5e5e5")
    row[0].set_ylabel(y_label)
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    path.parent.mkdir(exist_ok=True)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "morris"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
