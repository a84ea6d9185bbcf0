"""The built-in name of a board that came without one, where its shape is simple to recognise."""

from verifier.model.board import Board, Moves


def built_in_name(board: Board) -> str | None:
    """The name of the path, cycle, star, spider or complete graph that this board is, if it is one.

    The built-in board may number its holes in another order.
    """
    arcs = board.arcs
    has_loop = any(hole in targets for hole, targets in enumerate(arcs))
    if board.directed or has_loop or not _is_connected(arcs):
        return None
    holes = len(arcs)
    degrees = [len(targets) for targets in arcs]
    edges = sum(degrees) // 2
    if edges == holes - 1:
        return _name_of_tree(arcs)
    if set(degrees) == {2}:
        return f"cycle:{holes}"
    if set(degrees) == {holes - 1}:
        return f"complete:{holes}"
    # In a complete bipartite graph, the neighbours of a hole are all the holes of the other side.
    sides = set(arcs)
    if len(sides) == 2 and sum(map(len, sides)) == holes:
        smaller, larger = sorted(map(len, sides))
        return f"complete:{smaller},{larger}"
    return None


def _is_connected(arcs: Moves) -> bool:
    reached = {0}
    queue = [0]
    # The loop also goes through the holes that it appends.
    for hole in queue:
        new = [target for target in arcs[hole] if target not in reached]
        reached.update(new)
        queue += new
    return len(reached) == len(arcs)


def _name_of_tree(arcs: Moves) -> str | None:
    forks = [hole for hole, targets in enumerate(arcs) if len(targets) > 2]
    if not forks:
        return f"path:{len(arcs)}"
    if len(forks) > 1:
        return None
    body = forks[0]
    legs = sorted(_length_of_leg(arcs, body, first) for first in arcs[body])
    if max(legs) == 1:
        return f"star:{len(legs)}"
    return f"spider:{','.join(map(str, legs))}"


def _length_of_leg(arcs: Moves, body: int, first: int) -> int:
    previous, hole, length = body, first, 1
    while len(arcs[hole]) == 2:
        (onward,) = (target for target in arcs[hole] if target != previous)
        previous, hole = hole, onward
        length += 1
    return length
