"""Plots, as the bytes of an SVG, PNG, PDF or GIF file. `path` only picks the format.

matplotlib is optional and slow to load, so it is imported only when a plot is asked for.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from strategies.errors import InputError, excerpt
from verifier.chance.results import Frontier, Odds
from verifier.mixes.results import DuelBounds, DuelValue, MixEscaped, MixRated
from verifier.model.board import Board
from verifier.views.plots.scene import Drawable, scene_of

__all__ = [
    "can_plot",
    "duel_plot",
    "frontier_plot",
    "hunt_animation",
    "hunt_plot",
    "require_animation_support",
    "require_plot_support",
    "require_strip_support",
    "strip_plot",
    "survival_plot",
]

_SUFFIXES = (".svg", ".png", ".pdf")
# Each picture in a board's own shape has a mark for each hole and each move.
_MOST_HOLES = 2_500
_MOST_MOVES = 50_000


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def require_plot_support(path: str | Path) -> None:
    """Refuse a plot that cannot be drawn now, rather than after a long computation."""
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"cannot plot to {excerpt(path)}: the name must end in .svg, .png or .pdf")
    _require_matplotlib()


def require_strip_support(board: Board, path: str | Path) -> None:
    require_plot_support(path)
    _require_drawable_shape(board)


def require_animation_support(board: Board, path: str | Path) -> None:
    if Path(path).suffix.lower() != ".gif":
        raise InputError(f"cannot write an animation to {excerpt(path)}: the name must end in .gif")
    _require_matplotlib()
    _require_drawable_shape(board)


def _require_matplotlib() -> None:
    if not can_plot():
        raise InputError('plots need matplotlib: run pip install ".[plot]" in the checkout')
    if "matplotlib" not in sys.modules:
        _load_matplotlib()


def _load_matplotlib() -> None:
    """matplotlib reads the user's settings as it loads, and fails on a backend that it lacks.

    Files are drawn without a backend, so that setting is only passed on, for the user's own plots.
    """
    backend = os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib.style
    except (ImportError, OSError, ValueError) as error:
        raise InputError(
            f"matplotlib cannot be loaded; check its installation and its settings: {error}"
        ) from None
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend


def _require_drawable_shape(board: Board) -> None:
    holes = len(board.holes)
    moves = sum(map(len, board.arcs))
    if holes > _MOST_HOLES or moves > _MOST_MOVES:
        raise InputError(
            f"a board is drawn in its own shape up to {_MOST_HOLES:,} holes and {_MOST_MOVES:,}"
            f" moves, and this one has {holes:,} and {moves:,}; --plot takes any size"
        )


def hunt_plot(verdict: Drawable, path: str | Path) -> bytes:
    """The space-time diagram: the reachable set, the checks and a walk, round by round."""
    require_plot_support(path)
    from verifier.views.plots import figure, hunt

    return figure.render(hunt.draw, scene_of(verdict), path)


def strip_plot(verdict: Drawable, path: str | Path) -> bytes:
    """A picture of the board in its own shape for each round, or for an even sample of them."""
    require_strip_support(verdict.game.board, path)
    from verifier.views.plots import figure, strip

    return figure.render(strip.draw_strip, scene_of(verdict), path)


def hunt_animation(verdict: Drawable, path: str | Path) -> bytes:
    """The pictures of `strip_plot`, one after another, as a GIF."""
    require_animation_support(verdict.game.board, path)
    from verifier.views.plots import strip

    return strip.animation(scene_of(verdict))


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


def duel_plot(result: DuelValue | DuelBounds | MixRated | MixEscaped, path: str | Path) -> bytes:
    """The chance that the hunter checks each hole in each round, and that the bunny is there."""
    require_plot_support(path)
    from verifier.views.plots import duel, figure

    return figure.render(duel.draw, result, path)
