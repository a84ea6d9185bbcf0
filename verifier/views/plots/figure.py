"""What all plots share: the style, the heading, the key, and saving as bytes."""

import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from verifier.model.game import Game
from verifier.views.names import Respelling, legible
from verifier.views.wording import game_in_words

T = TypeVar("T")

INK = "#1b1f27"
FAINT = "#59616e"
POISON = "#1c7c3c"
TRAP = "#b02a1e"
TRAP_LABEL = "dead end: catches the bunny"
WALK = "#9c1458"
# The fills for a cell that is clear, holds parity 0, holds parity 1, or holds both. So a cell's
# index here has one bit for each parity. Colour-blind readers can tell blue from orange.
FILLS = ("#ffffff", "#8fc4ec", "#f7c873", "#aeb0bb")
# The width of every figure, in inches.
WIDTH = 8.0
# How many characters fit across the figure in the heading, under it, and in the key.
_HEADING_CHARACTERS = 76
_SUBHEADING_CHARACTERS = 100
_KEY_CHARACTERS = 112
_STYLE: dict[str, Any] = {
    # Holes and strategies are named by the user: $x$ is not a formula.
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e4e7ec",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.h_pad": 0.08,
    "svg.fonttype": "none",
    "svg.hashsalt": "bunny",
}
# Without dates and versions, the same answer gives the same file.
_METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def render(draw: Callable[[Figure, T], None], subject: T, path: str | Path) -> bytes:
    kind = Path(path).suffix.lower().removeprefix(".")
    file = BytesIO()
    with styled():
        figure = Figure((WIDTH, 5), layout="constrained")
        draw(figure, subject)
        figure.savefig(file, format=kind, dpi=150, metadata=_METADATA[kind])
    return file.getvalue()


def shortened(text: object, most: int) -> str:
    """The middle is left out, since names often differ only at their end."""
    shown = legible(text)
    if len(shown) <= most:
        return shown
    kept_at_the_end = most // 3
    return f"{shown[: most - 1 - kept_at_the_end]}…{shown[-kept_at_the_end:]}"


def reachable_label(group: str) -> str:
    return f"reachable: {shortened(group, 45)}"


def add_heading(figure: Figure, heading: str) -> None:
    text = wrapped(heading, _HEADING_CHARACTERS)
    figure.suptitle(text, x=0.012, ha="left", fontsize=11.5, fontweight="bold")


def headed_axes(figure: Figure, title: str, game: Game) -> Axes:
    """The one pair of axes, under a title and the game in words."""
    axes = figure.add_subplot()
    add_heading(figure, title)
    subheading = wrapped(Respelling(game)(game_in_words(game)), _SUBHEADING_CHARACTERS)
    axes.set_title(subheading, loc="left", fontsize=9, color=FAINT, pad=8)
    return axes


def wrapped(text: str, width: int) -> str:
    return textwrap.fill(legible(text), width, max_lines=3, placeholder="…")


def whole_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axis.set_major_formatter("{x:,.0f}")


def add_key(figure: Figure, entries: Sequence[tuple[Artist, str]], note: str = "") -> None:
    """A key under the axes, in as many columns as fit."""
    # The space keeps matplotlib from dropping a label that starts with an underscore.
    labels = [f" {label}" if label.startswith("_") else label for _, label in entries]
    # An entry's symbol and the gap after it are about as wide as 8 characters.
    columns_that_fit = _KEY_CHARACTERS // (max(map(len, labels)) + 8)
    legend = figure.legend(
        [handle for handle, _ in entries],
        labels,
        loc="outside lower center",
        ncols=max(1, min(3, columns_that_fit)),
        handletextpad=0.6,
        title=note,
        title_fontsize=8,
    )
    legend.get_title().set_color(FAINT)
