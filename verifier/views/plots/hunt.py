"""The space-time diagram: holes across, rounds down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from strategies.sequence import CheckSequence, unroll
from verifier.api.verify.reachable import poisoned_holes, reachable_holes
from verifier.model.verdict import Walk
from verifier.views.layout import chain
from verifier.views.plots.figure import (
    FAINT,
    FILLS,
    INK,
    POISON,
    TRAP,
    TRAP_LABEL,
    WALK,
    WIDTH,
    add_key,
    headed_axes,
    reachable_label,
    shortened,
    whole_ticks,
)
from verifier.views.plots.scene import Scene, groups_of, hole_colours, trap_holes

T = TypeVar("T")

# A column is the holes that share a cell, and a band is the rounds that do.
_MOST_COLUMNS = 500
_MOST_BANDS = 300
# Past this, the parities' checkerboard is too fine to read, and pairs of rounds are merged.
_MOST_SINGLE_ROUNDS = 60
_MOST_OUTLINED_HOLES = 60
_MOST_NAMED_HOLES = 30
# With more checks than this, an SVG or PDF file holds them as one image, to stay small.
_MOST_VECTOR_MARKS = 2000
# In points: the smallest cell that has room for a cross or a square, and for the bunny's dot.
_LEAST_SIDE_FOR_MARKS = 6
_LEAST_SIDE_FOR_DOTS = 4
# The index in FILLS of a cell that has the bits of both parities.
_BOTH_PARITIES = 0b11
_GRID_LINE = "#eceef2"
# How many characters of holes' names fit side by side under the axis.
_AXIS_CHARACTERS = 90


@dataclass(frozen=True)
class _Cells:
    """How holes and rounds are gathered into a bounded number of cells."""

    # The holes from left to right, and each hole's place in that order.
    order: NDArray[np.intp]
    place: NDArray[np.intp]
    # Whether the board is a line or a ring, so that neighbours stand side by side.
    is_chain: bool
    rounds: int
    holes_per_column: int
    rounds_per_band: int

    @classmethod
    def of(cls, scene: Scene) -> "_Cells":
        hole_count = len(scene.game.board.holes)
        along = chain(scene.game.board.neighbours)
        order = np.array(along or range(hole_count))
        rounds_per_band = 1
        if scene.rounds > _MOST_SINGLE_ROUNDS:
            # An even number, so that every band begins with an odd round.
            rounds_per_band = 2 * ceil(scene.rounds / (2 * _MOST_BANDS))
        return cls(
            order=order,
            place=np.argsort(order),
            is_chain=along is not None,
            rounds=scene.rounds,
            holes_per_column=ceil(hole_count / _MOST_COLUMNS),
            rounds_per_band=rounds_per_band,
        )

    @property
    def numbers(self) -> list[int]:
        """The rounds that are drawn: the first two of each band, and the very last."""
        firsts = range(1, self.rounds + 1, self.rounds_per_band)
        seconds = (min(first + 1, self.rounds) for first in firsts)
        return sorted({*firsts, *seconds, self.rounds})

    @property
    def side(self) -> float:
        """Roughly the shorter side of one hole in one round. The axes are 500 × 340 points."""
        return min(500 / len(self.order), 340 / self.rounds, 30)

    def sample(self, items: Sequence[T], repeat_from: int | None) -> Iterator[T]:
        """Of one item for each round, those of the rounds that are drawn."""
        unrolled = unroll(items, repeat_from)
        last = 0
        for number in self.numbers:
            yield next(islice(unrolled, number - last - 1, None))
            last = number

    @property
    def note(self) -> str:
        parts = []
        if self.holes_per_column > 1:
            parts.append(f"each column merges {self.holes_per_column:,} holes")
        if self.rounds_per_band == 2:
            parts.append("each band merges 2 rounds")
        elif self.rounds_per_band > 2:
            parts.append(f"2 of every {self.rounds_per_band:,} rounds are drawn, merged")
        return "; ".join(parts).capitalize()


def draw(figure: Figure, scene: Scene) -> None:
    """Each `_draw_` function adds one layer, and returns that layer's entries for the key."""
    axes = headed_axes(figure, f"{scene.word.capitalize()}: {scene.sentence}", scene.game)
    if scene.sequence is None:
        figure.set_size_inches(WIDTH, 1.8)
        axes.set_axis_off()
        axes.text(0.5, 0.5, "There is no sequence to draw.", ha="center", va="center", color=FAINT)
        return
    figure.set_size_inches(WIDTH, min(6.4, 2.4 + 0.4 * scene.rounds))
    cells = _Cells.of(scene)
    key = _draw_reachable(axes, scene, scene.sequence, cells)
    key.append(_draw_checks(axes, scene, scene.sequence, cells))
    key += _draw_poison(axes, scene, scene.sequence, cells)
    key += _draw_traps(axes, scene, cells)
    if scene.walk is not None:
        key.append(_draw_walk(axes, scene, scene.walk, cells))
    key += _draw_cycle(axes, scene.sequence, scene.rounds)
    _label_axes(axes, scene, cells)
    add_key(figure, key, cells.note)


def _draw_reachable(
    axes: Axes, scene: Scene, sequence: CheckSequence, cells: _Cells
) -> list[tuple[Artist, str]]:
    game, numbers = scene.game, cells.numbers
    column_starts = np.arange(0, len(cells.order), cells.holes_per_column)
    if scene.shows_last_landing:
        numbers.append(cells.rounds + 1)
    bands = ceil(numbers[-1] / cells.rounds_per_band)
    image = np.zeros((bands, len(column_starts)), np.uint8)
    colours = None if hole_colours(game) is None else np.array(hole_colours(game), np.uint8)
    for number, flags in zip(numbers, reachable_holes(game, sequence, numbers), strict=True):
        bits = np.frombuffer(flags, np.uint8)
        if colours is not None:
            # Each hop changes a bunny's colour. A hole gets the bit of the colour it started on.
            hops = number - 1
            bits <<= colours ^ (hops % 2)
        band = image[(number - 1) // cells.rounds_per_band]
        band |= np.bitwise_or.reduceat(bits[cells.order], column_starts)
    right = len(column_starts) * cells.holes_per_column
    bottom = bands * cells.rounds_per_band
    axes.imshow(
        image,
        cmap=ListedColormap(FILLS),
        vmin=0,
        vmax=len(FILLS) - 1,
        extent=(-0.5, right - 0.5, bottom + 0.5, 0.5),
        aspect="auto",
        interpolation="none",
    )
    if cells.rounds_per_band == 1 and len(cells.order) <= _MOST_OUTLINED_HOLES:
        axes.vlines(np.arange(0.5, right - 1), 0.5, bottom + 0.5, _GRID_LINE, linewidth=0.8)
        axes.hlines(np.arange(1.5, bottom), -0.5, right - 0.5, _GRID_LINE, linewidth=0.8)
    labels = {1 << group.colour: reachable_label(group.label) for group in groups_of(scene)}
    if (image == _BOTH_PARITIES).any():
        labels[_BOTH_PARITIES] = reachable_label("both groups")
    if not labels:
        labels[1] = "reachable"
    return [(Patch(color=FILLS[bits]), label) for bits, label in labels.items()]


def _draw_checks(
    axes: Axes, scene: Scene, sequence: CheckSequence, cells: _Cells
) -> tuple[Artist, str]:
    index = scene.game.board.index
    across: list[int] = []
    down: list[int] = []
    played = cells.sample(sequence.rounds, sequence.repeat_from)
    for number, checks in zip(cells.numbers, played, strict=True):
        places = cells.place[[index[hole] for hole in checks]]
        _, first_in_each_column = np.unique(places // cells.holes_per_column, return_index=True)
        one_a_column = places[first_in_each_column]
        across += one_a_column.tolist()
        down += [number] * len(one_a_column)
    roomy = cells.side >= _LEAST_SIDE_FOR_MARKS
    marker = "x" if roomy else "s"
    axes.plot(
        across,
        down,
        linestyle="none",
        marker=marker,
        markersize=0.5 * cells.side if roomy else max(1.8, 0.7 * cells.side),
        markeredgewidth=max(1, cells.side / 14) if roomy else 0,
        color=INK,
        zorder=4,
        rasterized=len(across) > _MOST_VECTOR_MARKS,
    )
    sample = Line2D([], [], linestyle="none", marker=marker, markersize=7 if roomy else 4, c=INK)
    return sample, "check"


def _draw_poison(
    axes: Axes, scene: Scene, sequence: CheckSequence, cells: _Cells
) -> list[tuple[Artist, str]]:
    """Mark the holes in which poison has just caught whatever landed, where there is room."""
    has_room = cells.rounds_per_band == 1 and cells.side >= _LEAST_SIDE_FOR_MARKS
    if not scene.game.rules.catches_on_landing or not has_room:
        return []
    across: list[int] = []
    down: list[int] = []
    last_row = cells.rounds + 1 if scene.shows_last_landing else cells.rounds
    for number in range(2, last_row + 1):
        holes = poisoned_holes(scene.game, sequence, number - 1)
        across += cells.place[holes].tolist()
        down += [number] * len(holes)
    style: dict[str, Any] = {"ls": "none", "marker": "s", "mfc": "none", "mec": POISON, "mew": 1.2}
    axes.plot(across, down, markersize=0.7 * cells.side, zorder=2, **style)
    return [(Line2D([], [], markersize=8, **style), "poisoned as the bunny lands")]


def _draw_traps(axes: Axes, scene: Scene, cells: _Cells) -> list[tuple[Artist, str]]:
    """A dotted line down each column that has a dead end which catches."""
    places = cells.place[list(trap_holes(scene.game))]
    if len(places) == 0:
        return []
    _, first_in_each_column = np.unique(places // cells.holes_per_column, return_index=True)
    whole_height = axes.get_xaxis_transform()
    axes.vlines(places[first_in_each_column], 0, 1, TRAP, "dotted", transform=whole_height)
    return [(Line2D([], [], c=TRAP, linestyle="dotted"), TRAP_LABEL)]


def _draw_walk(axes: Axes, scene: Scene, walk: Walk, cells: _Cells) -> tuple[Artist, str]:
    game, numbers = scene.game, cells.numbers
    states = list(cells.sample(walk.holes, walk.loop_start))
    if scene.shows_last_landing:
        states.append(walk.holes[-1])
        numbers.append(cells.rounds + 1)
    holes = [game.rules.hole_of[game.states.index[state]] for state in states]
    # The line has a gap while the bunny is in no hole.
    across = np.array([np.nan if hole is None else cells.place[hole] for hole in holes], float)
    # A step round the back of a ring is not drawn as a dash across the whole board.
    is_ring = cells.is_chain and cells.order[-1] in game.board.neighbours[cells.order[0]]
    wraps = is_ring & (np.abs(np.diff(across)) > max(1, len(cells.order) / 2))
    # matplotlib breaks a line wherever it meets a NaN.
    breaks = np.flatnonzero(wraps) + 1
    roomy = cells.side >= _LEAST_SIDE_FOR_DOTS
    # On other boards than lines and rings, a hop may cross many columns. A line through the hops
    # of many rounds would then hide all else.
    joined = cells.is_chain or cells.rounds_per_band == 1
    (line,) = axes.plot(
        np.insert(across, breaks, np.nan),
        np.insert(np.array(numbers, float), breaks, np.nan),
        color=WALK,
        linestyle="-" if joined else "none",
        linewidth=1.4 if cells.is_chain else 0.9,
        marker="o" if roomy or not joined else "none",
        markersize=max(2.5, 0.3 * cells.side),
        path_effects=[withStroke(linewidth=2.6, foreground="white")] if roomy else [],
        zorder=3,
        clip_on=False,
    )
    if not scene.escapes:
        # A ring marks the capture.
        size = max(9, 0.85 * cells.side)
        axes.plot(across[-1], numbers[-1], "o", ms=size, c=WALK, mfc="none", clip_on=False)
    sample = Line2D([], [], c=WALK, linestyle=line.get_linestyle(), marker=line.get_marker(), ms=4)
    label = scene.walk_label
    if walk.loop_start is not None:
        label += f", repeating from round {walk.loop_start + 1:,}"
    if None in holes:
        label += " (not drawn while in no hole)"
    return sample, label


def _draw_cycle(axes: Axes, sequence: CheckSequence, rounds: int) -> list[tuple[Artist, str]]:
    """Mark the first pass through the part of the sequence that repeats."""
    if sequence.repeat_from is None or rounds < len(sequence):
        return []
    for edge in (sequence.repeat_from, len(sequence)):
        line = axes.axhline(edge + 0.5, color=INK, linestyle=(0, (4, 3)), lw=1, clip_on=False)
    first, last = sequence.repeat_from + 1, len(sequence)
    span = f"round {last:,}" if first == last else f"rounds {first:,} to {last:,}"
    return [(line, f"the checks of {span} repeat")]


def _label_axes(axes: Axes, scene: Scene, cells: _Cells) -> None:
    holes = scene.game.board.named(cells.order.tolist())
    step = 1 if len(holes) <= _MOST_NAMED_HOLES else _label_step(len(holes))
    # Holes numbered from 1 are labelled at 10, 20 and so on, not at 11, 21.
    first_tick = step - 1 if holes[0] == 1 else 0
    ticks = sorted({0, *range(first_tick, len(holes), step)})
    names = [shortened(holes[at], 28) for at in ticks]
    crowded = (max(map(len, names)) + 1) * len(names) > _AXIS_CHARACTERS
    axes.set_xticks(ticks, names, rotation=90 if crowded else 0)
    whole_ticks(axes.yaxis)
    axes.set(xlabel="hole", ylabel="round")
    last_row = cells.rounds + 1 if scene.shows_last_landing else cells.rounds
    if scene.shows_last_landing:
        axes.yaxis.set_major_formatter(lambda row, _: "end" if row == last_row else f"{row:,.0f}")
    axes.set(xlim=(-0.5, len(holes) - 0.5), ylim=(last_row + 0.5, 0.5))
    axes.spines[:].set_visible(False)
    axes.spines[["left", "bottom"]].set(visible=True, position=("outward", 4))


def _label_step(holes: int) -> int:
    """The least of 5, 10, 20, 50 and so on that gives at most a dozen labels."""
    steps = (factor * 10**power for power in range(7) for factor in (5, 10, 20))
    return int(next(step for step in steps if holes <= 12 * step))
