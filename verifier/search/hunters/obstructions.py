"""Where to look for a small sub-board on which the bunny survives, and how to make one smaller."""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice

from verifier.model.board import Moves
from verifier.search.engine import suits_python
from verifier.search.hunters.refutations import Refuge, Refutation, Survival, exhaust_piece
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.orders import Peeling
from verifier.search.simple_bounds import refuge
from verifier.search.turns import Steps, StepsTo, give_up_after

# The holes of the first part that is tried.
_FIRST_SIZE = 12
# Holes are taken away one by one only from an obstruction of at most this size.
_MOST_HOLES_TO_SHRINK = 200
_WORK_FOR_A_SMALLER_TRY = 1_500_000
_HOLES_OF_A_SPIDER = 10


def growing_parts(piece: SubBoard, growth: float, most_holes: int) -> Iterator[SubBoard]:
    """Ever larger parts around the densest spot, ending with the whole if it is small enough."""
    is_two_way = piece.game.rules.moves_are_symmetric
    order = _densest_first(piece) if is_two_way else _short_cycles_first(piece)
    size = _FIRST_SIZE
    holes: list[int] = []
    last_size = 0
    # A part that is within half a step of the whole piece would cost nearly as much as the whole.
    while size * growth**0.5 < len(piece) and size <= most_holes:
        holes += islice(order, size - len(holes))
        part = piece.strong_part(holes)
        if part is not None and len(part) > last_size:
            last_size = len(part)
            yield part
        size = round(size * growth)
    if len(piece) <= most_holes:
        yield piece


def compact_parts(piece: SubBoard, most_holes: int) -> Iterator[SubBoard]:
    """Ever smaller parts around the densest spot that have no ragged edge, such as rectangles.

    A part is compact if the next hole to join it has fewer neighbours in it than the last one had.
    """
    if len(piece) <= most_holes:
        yield piece
    neighbours = piece.game.rules.neighbours
    holes = list(islice(_densest_first(piece), most_holes + 1))
    place = {hole: at for at, hole in enumerate(holes)}
    links = [
        sum(place.get(other, at) < at for other in neighbours[hole]) for hole, at in place.items()
    ]
    for size in range(len(holes) - 1, _FIRST_SIZE, -1):
        if links[size] < links[size - 1]:
            part = piece.strong_part(holes[:size])
            if part is not None:
                yield part


def _densest_first(board: SubBoard) -> Iterator[int]:
    """The holes, in an order in which each is next to an earlier one.

    It prefers holes of the deepest core, then those with most neighbours among the earlier holes,
    then those with the largest branch, and then those that were found first.
    """
    neighbours = board.game.rules.neighbours
    board.budget.spend(10 * len(board) + board.game.rules.move_count)
    peeling = Peeling(neighbours)
    is_inside = bytearray(len(board))
    links_inside = [0] * len(board)
    # Each entry has those four preferences, and then the hole.
    heap = [(0, 0, 0, 0, peeling.order[-1])]
    size = 0
    while heap:
        hole = heappop(heap)[-1]
        if is_inside[hole]:
            continue
        is_inside[hole] = 1
        size += 1
        yield hole
        board.budget.spend(4 * len(neighbours[hole]))
        for other in neighbours[hole]:
            if not is_inside[other]:
                links_inside[other] += 1
                priority = (-peeling.core[other], -links_inside[other], -peeling.branch[other])
                heappush(heap, (*priority, size, other))


def _short_cycles_first(piece: SubBoard) -> Iterator[int]:
    """For one-way moves: a busy hole, then again and again the shortest way out and back in."""
    moves, sources = piece.game.moves, piece.game.sources
    piece.budget.spend(len(piece))
    first = max(range(len(piece)), key=lambda hole: len(moves[hole]) * len(sources[hole]))
    # A dictionary serves as a set that keeps its order.
    inside = {first: None}
    yield first
    while len(inside) < len(piece):
        for hole in _shortest_detour(piece, inside):
            inside[hole] = None
            yield hole


def _shortest_detour(piece: SubBoard, inside: Collection[int]) -> list[int]:
    """The holes of a shortest walk that leaves these holes and returns. A piece always has one."""
    moves = piece.game.moves
    before: dict[int, int] = {}
    queue = list(inside)
    for hole in queue:
        piece.budget.spend(2 + len(moves[hole]))
        if hole not in inside and any(target in inside for target in moves[hole]):
            break
        for target in moves[hole]:
            if target not in inside and target not in before:
                before[target] = hole
                queue.append(target)
    detour = []
    while hole not in inside:
        detour.append(hole)
        hole = before[hole]
    return detour


def spider(neighbours: Moves) -> list[int] | None:
    """The holes of a `spider:3,3,3` in this tree: a body, and three legs of three holes each.

    None if the tree has no such spider. Then one check a round wins, unless the tree has loops.
    """

    def onward(hole: int, before: int) -> Iterator[int]:
        return (other for other in neighbours[hole] if other not in (hole, before))

    # For each hole, its neighbours that are no leaves. Two are enough to find one besides the body.
    inner = []
    for hole in range(len(neighbours)):
        no_leaves = (other for other in onward(hole, hole) if len(neighbours[other]) > 1)
        inner.append(list(islice(no_leaves, 2)))

    def leg(body: int, hip: int) -> list[int]:
        """A path of three holes that leaves the body through the hip, or else no holes."""
        knee = next((other for other in inner[hip] if other != body), None)
        if knee is None:
            return []
        foot = next(onward(knee, hip), None)
        return [] if foot is None else [hip, knee, foot]

    for body, others in enumerate(neighbours):
        if len(others) < 3:
            continue
        holes = [body]
        for hip in onward(body, body):
            holes += leg(body, hip)
            if len(holes) == _HOLES_OF_A_SPIDER:
                return holes
    return None


def shrink(whole: SubBoard, refutation: Refutation, keep: Callable[[Refutation], None]) -> Steps:
    """Hand ever smaller refutations of the same checks to `keep`, until no hole can be spared."""
    yield from refutation.trim()
    if isinstance(refutation, Refuge):
        refutation = yield from _smaller_refuge(whole, refutation)
        keep(refutation)
    board = whole.strong_part(refutation.holes)
    if board is None or len(refutation.holes) > _MOST_HOLES_TO_SHRINK:
        return
    for outer in Peeling(board.game.rules.neighbours).order:
        spared = board.holes[outer]
        if spared not in refutation.holes:
            continue
        rest = [hole for hole in refutation.holes if hole != spared]
        smaller: Refutation | None = _refuge_among(whole, rest, refutation.checks)
        if smaller is None and not isinstance(refutation, Refuge):
            smaller = yield from _survival_among(whole, rest, refutation.checks)
        if smaller is not None:
            yield from smaller.trim()
            refutation = smaller
            keep(refutation)
        yield


def _smaller_refuge(whole: SubBoard, large: Refuge) -> StepsTo[Refuge]:
    """A smaller refuge around the densest spot of a large one, or else the large one.

    The parts that are tried double in size, so this takes linear time however large the refuge is.
    """
    board = whole.strong_part(large.holes)
    if board is None:
        return large
    for part in growing_parts(board, growth=2, most_holes=len(board) - 1):
        smaller = _refuge_among(whole, part.holes, large.checks)
        if smaller is not None:
            return smaller
        yield
    return large


def _refuge_among(whole: SubBoard, holes: Iterable[int], checks: int) -> Refuge | None:
    part = whole.strong_part(holes)
    if part is None:
        return None
    found = refuge(part.game, checks, whole.budget)
    if found is None:
        return None
    return Refuge(checks, [part.holes[hole] for hole in found])


def _survival_among(whole: SubBoard, holes: list[int], checks: int) -> StepsTo[Survival | None]:
    part = whole.strong_part(holes)
    if part is None or not suits_python(max(map(len, part.classes)), checks):
        return None
    steps = exhaust_piece(part, checks, len(whole))
    outcome = yield from give_up_after(_WORK_FOR_A_SMALLER_TRY, steps, whole.budget)
    return outcome if isinstance(outcome, Survival) else None
