"""Where each hole is drawn: x to the right, y down, and no two holes less than 1 apart.

Throughout, `near` has the neighbours of each hole, without the hole itself.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil, cos, dist, pi, sin, sqrt
from typing import Any

from verifier.model.board import Board, Moves
from verifier.model.flight import distances

Point = tuple[float, float]

_WRAPPED = ("torus", "cylinder", "hex-cylinder", "king-cylinder")
_LATTICES = ("grid", "king", "knight", "hex", *_WRAPPED)
_TRIANGLES = ("triangle", "hex-triangle", "king-triangle")
# Each dimension of a hypercube is a step in the plane.
_CUBE_STEPS = ((2.8, 0.0), (0.0, 2.8), (1.1, -1.1), (5.6, 0.7), (0.7, 5.8))
# Wider than a lattice's step, to leave room for edges at any angle.
_GAP = 1.25
# From 500 holes on, networkx's spring layout needs SciPy.
_MOST_SPRUNG_HOLES = 400
_MOST_HOLES_ON_A_CIRCLE = 28
# How many far-flung holes `_by_distances` measures from.
_LANDMARKS = 24
# A line of up to this many holes is drawn straight. A longer one has rows at least this long.
_SHORTEST_ROW = 20
_GAP_BETWEEN_COMPONENTS = 1.6


def layout(board: Board) -> dict[str, Any]:
    """The board's `shape`, and the `points` of its holes.

    The shapes "line" and "ring" come without points, because the page folds them to fit. The others
    are "flat", "wrapped" if some edges run round the back, and "free" if the page may turn it.
    """
    kind, sizes = board.topology or ("", ())
    near = _without_loops(board.neighbours)
    if layout_is_a_line(board):
        return {"shape": "line"}
    if kind not in _LATTICES and len(near) > _MOST_HOLES_ON_A_CIRCLE and chain(near) is not None:
        return {"shape": "ring"}
    if kind in _LATTICES:
        points = _lattice(sizes[0], sizes[1], shift=0.5 if kind.startswith("hex") else 0)
    elif kind in _TRIANGLES:
        # Centred rows give the six neighbours of a hexagon the same distance.
        slant = 0.5 if kind == "hex-triangle" else 0
        points = [(x - slant * y, y) for y in range(sizes[0]) for x in range(y + 1)]
    elif kind == "hypercube" and sizes[0] <= len(_CUBE_STEPS):
        points = [(0.0, 0.0)]
        for right, down in _CUBE_STEPS[: sizes[0]]:
            points += [(x + right, y + down) for x, y in points]
    elif kind == "petersen":
        points = _circle(5, 3.0) + _circle(5, 1.5)
    else:
        points = _components_in_rows(near, root=0 if kind == "binary-tree" else None)
    shape = "wrapped" if has_wrapping_edges(board) else "flat"
    edges = sum(map(len, near)) // 2
    if not kind and edges >= len(near):
        # A board from a file that is no tree has no upright, so the page may turn it.
        shape = "free"
    return {
        "shape": shape,
        "points": [(round(x, 2), round(y, 2)) for x, y in _moved_to_origin(points)],
    }


def fixed_points(board: Board) -> list[Point]:
    """The layout for a picture that cannot adapt to a screen. A long line snakes to and fro."""
    chosen = layout(board)
    if "points" in chosen:
        return list(chosen["points"])
    along = chain(board.neighbours) or []
    if chosen["shape"] == "ring":
        points = _moved_to_origin(_circle(len(along)))
    else:
        points = _snake(len(along))
    return _in_order(dict(zip(along, points, strict=True)))


def _snake(count: int) -> list[Point]:
    """Rows that run right and left in turn. Their length is a multiple of 10, for easy counting."""
    # This makes the picture about twice as many holes wide as it is tall.
    columns = max(_SHORTEST_ROW, 10 * round(sqrt(count) / 7))
    points: list[Point] = []
    for place in range(count):
        row, column = divmod(place, columns)
        runs_left = row % 2 == 1
        points.append((columns - 1 - column if runs_left else column, _GAP * row))
    return points


def layout_is_a_line(board: Board) -> bool:
    kind, _ = board.topology or ("", ())
    near = _without_loops(board.neighbours)
    has_an_end = min(map(len, near)) < 2
    return kind not in _LATTICES and has_an_end and chain(near) is not None


def has_wrapping_edges(board: Board) -> bool:
    """Whether some edges run round the back of the layout, as on a torus."""
    return board.topology is not None and board.topology[0] in _WRAPPED


def chain(neighbours: Moves) -> list[int] | None:
    """The holes in order along the board, if it is a line or a ring, loops aside."""
    others = []
    for hole, near in enumerate(neighbours):
        others.append([other for other in near if other != hole])
        if len(others[-1]) > 2:
            return None
    # A line is walked from one of its ends, and a ring from hole 0.
    ends = [hole for hole, near in enumerate(others) if len(near) < 2]
    order = [ends[0] if ends else 0]
    seen = set(order)
    while True:
        onward = [other for other in others[order[-1]] if other not in seen]
        if not onward:
            break
        order.append(onward[0])
        seen.add(onward[0])
    return order if len(order) == len(neighbours) else None


def _without_loops(neighbours: Moves) -> Moves:
    return tuple(
        tuple(other for other in near if other != hole) for hole, near in enumerate(neighbours)
    )


def _lattice(rows: int, columns: int, shift: float) -> list[Point]:
    return [(column + shift * (row % 2), row) for row in range(rows) for column in range(columns)]


def _radius_for(count: int) -> float:
    """The radius of a circle on which so many holes stand one gap apart."""
    return _GAP / (2 * sin(pi / count))


def _circle(count: int, radius: float | None = None) -> list[Point]:
    """Points on a circle, clockwise from the top."""
    radius = radius or _radius_for(count)
    angles = (2 * pi * at / count for at in range(count))
    return [(radius * sin(angle), -radius * cos(angle)) for angle in angles]


def _moved_to_origin(points: Sequence[Point]) -> list[Point]:
    left = min(x for x, _ in points)
    top = min(y for _, y in points)
    return [(x - left, y - top) for x, y in points]


def _breadth_first(near: Moves, root: int) -> dict[int, int]:
    """The holes of the root's component, nearest first, each with its parent."""
    parents = {root: root}
    queue = [root]
    for hole in queue:
        for other in near[hole]:
            if other not in parents:
                parents[other] = hole
                queue.append(other)
    return parents


def _components_in_rows(near: Moves, root: int | None) -> list[Point]:
    """Each component in its own shape, and the components in rows."""
    components = list(_components(near, root))
    sizes = [_size_with_gap(component) for component in components]
    # Rows of this width make the whole about three times as wide as it is tall.
    row_width = 1.7 * sqrt(sum(width * height for width, height in sizes))
    placed: dict[int, Point] = {}
    left = top = bottom = 0.0
    for component, (width, height) in zip(components, sizes, strict=True):
        if left > 0 and left + width > row_width:
            left = 0.0
            top = bottom
        placed |= {hole: (left + x, top + y) for hole, (x, y) in component.items()}
        left += width
        bottom = max(bottom, top + height)
    return _in_order(placed)


def _components(near: Moves, root: int | None) -> Iterator[dict[int, Point]]:
    """The points of each component's holes, as if that component were the whole board."""
    seen: set[int] = set()
    for first in range(len(near)):
        if first in seen:
            continue
        holes = sorted(_breadth_first(near, first))
        seen.update(holes)
        renumbered = {hole: number for number, hole in enumerate(holes)}
        own_near = tuple(tuple(renumbered[other] for other in near[hole]) for hole in holes)
        points = _moved_to_origin(_connected_board(own_near, root))
        yield dict(zip(holes, points, strict=True))


def _size_with_gap(component: dict[int, Point]) -> tuple[float, float]:
    width = max(x for x, _ in component.values())
    height = max(y for _, y in component.values())
    return width + _GAP_BETWEEN_COMPONENTS, height + _GAP_BETWEEN_COMPONENTS


def _in_order(placed: dict[int, Point]) -> list[Point]:
    return [placed[hole] for hole in range(len(placed))]


def _connected_board(near: Moves, root: int | None) -> list[Point]:
    size = len(near)
    edges = sum(map(len, near)) // 2
    along = chain(near)
    if along is not None:
        points = _circle(size) if edges == size else [(_GAP * at, 0.0) for at in range(size)]
        return _in_order(dict(zip(along, points, strict=True)))
    is_complete = edges == size * (size - 1) // 2
    if is_complete:
        return _circle(size, 0.4 + _radius_for(size))
    is_tree = edges < size
    if not is_tree:
        return _any_graph(near)
    forks = [hole for hole in range(size) if len(near[hole]) > 2]
    if len(forks) == 1 and root is None:
        return _spider(near, forks[0])
    return _tree(near, _centre(near) if root is None else root)


def _spider(near: Moves, body: int) -> list[Point]:
    """A tree with one fork: its legs run straight out from the body."""
    legs = near[body]
    inner = max(_GAP, _radius_for(len(legs)))
    directions = dict(zip(legs, _circle(len(legs), 1), strict=True))
    placed = {body: (0.0, 0.0)}
    for hole, parent in list(_breadth_first(near, body).items())[1:]:
        if parent != body:
            directions[hole] = directions[parent]
        right, down = directions[hole]
        step = inner if parent == body else _GAP
        x, y = placed[parent]
        placed[hole] = x + step * right, y + step * down
    return _in_order(placed)


def _centre(near: Moves) -> int:
    """The middle of a longest path in a tree."""
    # The hole farthest from any hole is one end of a longest path. The other is farthest from it.
    end = list(_breadth_first(near, 0))[-1]
    parents = _breadth_first(near, end)
    other_end = list(parents)[-1]
    path = [other_end]
    while path[-1] != end:
        path.append(parents[path[-1]])
    return path[len(path) // 2]


def _tree(near: Moves, root: int) -> list[Point]:
    """The root on top, a column for each leaf, and each hole above the leaves that it leads to."""
    parents = _breadth_first(near, root)
    below_root = list(parents)[1:]
    # For each hole, how many leaves lie below it. A leaf counts itself.
    leaves = [0] * len(near)
    for hole in reversed(below_root):
        leaves[hole] = leaves[hole] or 1
        leaves[parents[hole]] += leaves[hole]
    # The levels of a wide tree move apart until it is a quarter as tall as it is wide.
    depth = max(distances(near, (root,)))
    level = max(_GAP, leaves[root] / (4 * depth))
    placed = {root: (leaves[root] / 2, 0.0)}
    # For each hole, the first of its columns that it has not yet given to a child.
    next_column = {root: 0}
    for hole in below_root:
        parent = parents[hole]
        next_column[hole] = next_column[parent]
        next_column[parent] += leaves[hole]
        placed[hole] = next_column[hole] + leaves[hole] / 2, placed[parent][1] + level
    return _in_order(placed)


def _any_graph(near: Moves) -> list[Point]:
    points = _by_distances(near)
    if len(near) <= _MOST_SPRUNG_HOLES:
        import networkx as nx

        graph = nx.from_dict_of_lists(dict(enumerate(near)))
        sprung = nx.spring_layout(graph, pos=dict(enumerate(points)), iterations=200, seed=0)
        points = [(float(sprung[hole][0]), float(sprung[hole][1])) for hole in range(len(near))]
        # The spring layout is 2 wide. It is scaled until its closest holes are one gap apart,
        # unless some holes huddle so closely that the board would become vast.
        closest = min(dist(one, other) for one, other in combinations(points, 2))
        widest_allowed = 6 * sqrt(len(near))
        if closest * widest_allowed >= 2 * _GAP:
            return [(x * _GAP / closest, y * _GAP / closest) for x, y in points]
    return _in_rows(points)


def _by_distances(near: Moves) -> list[Point]:
    """A rough layout in which holes that are many steps apart are also far apart.

    This is multidimensional scaling with landmarks: each hole is described by its distances to a
    few far-flung holes, and the two directions in which those descriptions vary most are x and y.
    A spring layout that starts from these points does not fold over itself.
    """
    import numpy as np

    rows = [distances(near, (0,))]
    while len(rows) < min(_LANDMARKS, len(near)):
        farthest_from_all_landmarks = int(np.min(rows, axis=0).argmax())
        rows.append(distances(near, (farthest_from_all_landmarks,)))
    squares = np.array(rows, float).T ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    directions, _, _ = np.linalg.svd(squares, full_matrices=False)
    points = directions[:, :2]
    # Holes with the same neighbours would otherwise stay on one spot.
    points += np.random.default_rng(0).normal(0, 0.02 * points.std(), points.shape)
    return [(x, y) for x, y in points.tolist()]


def _in_rows(points: Sequence[Point]) -> list[Point]:
    """The points evenly spaced in a square, in much the same arrangement."""
    columns = ceil(sqrt(len(points)))
    downwards = sorted(range(len(points)), key=lambda hole: points[hole][1])
    placed = {}
    for row, first in enumerate(range(0, len(points), columns)):
        holes = sorted(downwards[first : first + columns], key=points.__getitem__)
        for column, hole in enumerate(holes):
            # The sway keeps long edges from running through the holes between their ends.
            placed[hole] = 1.5 * column + 0.25 * sin(2 * row), 1.5 * row + 0.25 * sin(2 * column)
    return _in_order(placed)
