"""Plots, as the bytes of an SVG, PNG or PDF file. `path` only picks the format.

matplotlib is optional and slow to load, so it is imported only when something is drawn.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from strategies.errors import InputError, excerpt
from verifier.chance.results import Frontier, Odds
from verifier.verdict import SearchResult, Verification
from verifier.views.plots.scene import scene_of

__all__ = ["frontier_plot", "hunt_plot", "require_plot_support", "survival_plot"]

_SUFFIXES = (".svg", ".png", ".pdf")


def require_plot_support(path: str | Path) -> None:
    """Refuse a plot that cannot be drawn now, rather than after a long computation."""
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"cannot plot to {excerpt(path)}: the name must end in .svg, .png or .pdf")
    if find_spec("matplotlib") is None:
        raise InputError('plots need matplotlib: run pip install ".[plot]" in the checkout')


def hunt_plot(verdict: Verification | SearchResult, path: str | Path) -> bytes:
    """The space-time diagram: the reachable set, the checks and a walk, round by round."""
    require_plot_support(path)
    from verifier.views.plots import figure, hunt

    return figure.render(hunt.draw, scene_of(verdict), path)


def survival_plot(results: Sequence[Odds], path: str | Path) -> bytes:
    """For each strategy, the chance that a random bunny is still free after each round."""
    require_plot_support(path)
    if not results:
        raise InputError("there is no strategy to plot")
    from verifier.views.plots import curves, figure

    return figure.render(curves.draw_survival, results, path)


def frontier_plot(frontier: Frontier, path: str | Path) -> bytes:
    """The mean against the guarantee."""
    require_plot_support(path)
    from verifier.views.plots import curves, figure

    return figure.render(curves.draw_frontier, frontier, path)
