"""One picture of the board in its own shape. A strip has many, and an animation reuses one."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.text import Text
from numpy.typing import NDArray

from verifier.model.board import Board
from verifier.views.layout import fixed_points, has_wrapping_edges
from verifier.views.plots.figure import (
    FAINT,
    FILLS,
    INK,
    POISON,
    TRAP,
    TRAP_LABEL,
    WALK,
    reachable_label,
    shortened,
)
from verifier.views.plots.frames import Frame
from verifier.views.plots.scene import Scene, groups_of, hole_colours, trap_holes

Vector = NDArray[np.float64]

_EDGE = "#9aa2af"
# Lengths are in steps of the layout, in which no two holes are less than 1 apart.
_HOLE_DIAMETER = 0.68
_MARGIN = 0.75
_STUB_LENGTH = 0.62
# In characters: the longest name that fits inside a hole, on a line under it, and at all.
_LONGEST_NAME_INSIDE = 3
_NAME_LINE = 14
_LONGEST_NAME = 42
# A long name stands under its hole. To make room, the layout is stretched so much across and down.
_STRETCH_FOR_NAMES = (2.0, 1.4)
_MOST_HOLES_WITH_LONG_NAMES = 40
# A name's size as a share of one step, and the smallest size in points that can be read.
_FONT_PER_STEP = 0.34
_SMALLEST_FONT = 4.0


@dataclass(frozen=True)
class Shape:
    """Where the holes are drawn, and what they are called."""

    points: Vector
    names: list[str]
    has_names_below: bool
    # For each arc, the vector from its hole to its target. An arc that wraps round the back of the
    # board gets only a stub, a short vector that points off the board.
    arcs: dict[tuple[int, int], Vector]

    @classmethod
    def of(cls, board: Board) -> "Shape":
        points = np.array(fixed_points(board), float)
        wraps = has_wrapping_edges(board)
        arcs = {}
        for hole, targets in enumerate(board.arcs):
            for to in targets:
                way = points[to] - points[hole]
                is_far = np.abs(way) > 1
                if wraps and is_far.any():
                    way = _STUB_LENGTH * np.sign(np.where(is_far, -way, way))
                arcs[hole, to] = way
        names = [shortened(hole, _LONGEST_NAME) for hole in board.holes]
        are_long = max(map(len, names)) > _LONGEST_NAME_INSIDE
        if not are_long:
            return cls(points, names, False, arcs)
        if len(names) > _MOST_HOLES_WITH_LONG_NAMES:
            return cls(points, [], False, arcs)
        stretched = {arc: way * _STRETCH_FOR_NAMES for arc, way in arcs.items()}
        wrapped = [textwrap.fill(name, _NAME_LINE) for name in names]
        return cls(points * _STRETCH_FOR_NAMES, wrapped, True, stretched)

    @property
    def margins(self) -> Vector:
        return np.array([1.4, 1.2] if self.has_names_below else [_MARGIN, _MARGIN])

    @property
    def size(self) -> Vector:
        """The width and the height."""
        return np.asarray(self.points.max(axis=0) + 2 * self.margins)


class Panel:
    """The board on a pair of axes. `step` is about how many points one step of the layout takes."""

    def __init__(self, axes: Axes, scene: Scene, shape: Shape, step: float) -> None:
        self._axes, self._shape, self._step = axes, shape, step
        self._colours = hole_colours(scene.game)
        left, top = -shape.margins
        right, bottom = shape.size - shape.margins
        axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
        axes.set_axis_off()
        self._draw_edges()
        self._draw_traps(trap_holes(scene.game))
        self.names = self._draw_names()

    def _line_width(self, share_of_a_step: float) -> float:
        return max(0.3, min(self._step, 36) * share_of_a_step)

    def _draw_edges(self) -> None:
        points, arcs = self._shape.points, self._shape.arcs
        lines, loops = [], []
        for (hole, to), way in arcs.items():
            start = points[hole]
            is_stub = not np.allclose(start + way, points[to])
            is_one_way = (to, hole) not in arcs
            if hole == to:
                loops.append(start + 0.42 * _HOLE_DIAMETER)
            elif is_stub or is_one_way or hole < to:
                lines.append([start, start + way])
            if is_one_way:
                lines.append(_arrowhead(points[to], way))
        width = self._line_width(0.03)
        self._axes.add_collection(LineCollection(lines, colors=_EDGE, lw=width, zorder=1))
        self._circles(loops, 0.36, facecolors="none", edgecolors=_EDGE, lw=width, zorder=1)

    def _draw_traps(self, holes: Sequence[int]) -> None:
        """A square round each dead end that catches."""
        side = 1.2 * _HOLE_DIAMETER
        for x, y in self._shape.points[list(holes)] - side / 2:
            square = Rectangle((x, y), side, side, fill=False, ec=TRAP, lw=self._line_width(0.05))
            self._axes.add_patch(square)

    def _draw_names(self) -> list[Text]:
        shape = self._shape
        size = min(_FONT_PER_STEP * self._step, 10)
        if size < _SMALLEST_FONT:
            return []
        drop = 0.62 * _HOLE_DIAMETER if shape.has_names_below else 0
        anchor = "top" if shape.has_names_below else "center_baseline"
        return [
            self._axes.text(x, y + drop, name, size=size, ha="center", va=anchor, zorder=5)
            for name, (x, y) in zip(shape.names, shape.points, strict=False)
        ]

    def _circles(self, centres: Sequence[Vector] | Vector, size: float, **style: object) -> Artist:
        circles = EllipseCollection(
            size,
            size,
            0,
            units="xy",
            offsets=np.reshape(centres, (-1, 2)),
            offset_transform=self._axes.transData,
            **style,
        )
        circles.set_visible(len(centres) > 0)
        return self._axes.add_collection(circles, autolim=False)

    def draw(self, frame: Frame) -> list[Artist]:
        """Add what belongs to this frame alone, and return it from the lowest layer up."""
        points = self._shape.points
        fills = [FILLS[self._fill(frame, hole)] for hole in range(len(points))]
        thin = self._line_width(0.025)
        thick = self._line_width(0.085)
        drawn = [self._circles(points, _HOLE_DIAMETER, facecolors=fills, edgecolors=_EDGE, lw=thin)]
        for holes, size, colour in (
            (frame.poisoned, 0.9, POISON),
            (frame.checks, _HOLE_DIAMETER, INK),
        ):
            rings = points[list(holes)]
            drawn.append(self._circles(rings, size, facecolors="none", edgecolors=colour, lw=thick))
        if frame.bunny is not None:
            drawn += self._draw_bunny(frame.bunny, frame.landing)
        return drawn

    def _fill(self, frame: Frame, hole: int) -> int:
        """The place in FILLS: 0 if clear, and else 1 or 2 by where a bunny there started."""
        if not frame.reachable[hole]:
            return 0
        if self._colours is None:
            return 1
        hops = frame.number - 1
        colour_at_the_start = (self._colours[hole] + hops) % 2
        return 1 + colour_at_the_start

    def _draw_bunny(self, hole: int, landing: int | None) -> list[Artist]:
        # The bunny sits on the rim, so that the hole's name and colour stay in sight.
        points = self._shape.points + np.array([0.27, -0.27])
        size = max(0.36, 4 / self._step)
        drawn = [self._circles([points[hole]], size, facecolors=WALK, lw=0, zorder=6)]
        if landing is not None and landing != hole:
            way = self._shape.arcs.get((hole, landing), points[landing] - points[hole])
            arrow = FancyArrowPatch(
                tuple(points[hole]),
                tuple(points[hole] + way),
                arrowstyle="-|>",
                mutation_scale=max(4, min(0.4 * self._step, 14)),
                color=WALK,
                lw=self._line_width(0.05),
                shrinkA=0,
                shrinkB=0,
                clip_on=False,
                zorder=6,
            )
            drawn.append(self._axes.add_patch(arrow))
        return drawn


def _arrowhead(target: Vector, way: Vector) -> list[Vector]:
    """The three points of a V that points along `way`, with its tip on the target hole's rim."""
    along = way / np.hypot(*way)
    tip = target - along * _HOLE_DIAMETER / 2
    base = tip - 0.18 * along
    # Swapping x and y, and negating one of them, turns a vector by a right angle.
    sideways = along[::-1] * (0.09, -0.09)
    return [base + sideways, tip, base - sideways]


def key_of(scene: Scene) -> list[tuple[Artist, str]]:
    def dot(fill: str, rim: str, size: float = 9, rim_width: float = 1) -> Line2D:
        return Line2D([], [], ls="none", marker="o", ms=size, mfc=fill, mec=rim, mew=rim_width)

    key: list[tuple[Artist, str]] = [
        (dot(FILLS[1 + group.colour], _EDGE), reachable_label(group.label))
        for group in groups_of(scene)
    ]
    key = key or [(dot(FILLS[1], _EDGE), "reachable")]
    key.append((dot(FILLS[0], FAINT), "clear"))
    if scene.sequence is not None:
        key.append((dot("none", INK, rim_width=2), "check"))
        if scene.game.rules.catches_on_landing:
            key.append((dot("none", POISON, rim_width=2), "poisoned: deadly to land in"))
    if trap_holes(scene.game):
        key.append((Line2D([], [], ls="none", marker="s", ms=9, mfc="none", mec=TRAP), TRAP_LABEL))
    if scene.walk is not None:
        key.append((dot(WALK, WALK, size=6), f"{scene.walk_label}, and its hop"))
    return key
