"""Why nothing is shorter, or why so many checks never win: a proof's bound, put into words.

Each function takes the evidence that the proof format specifies for the rule of its name.
`rounds` is how many rounds are needed, or None if no number of rounds suffices.
"""

from collections.abc import Callable, Iterator
from math import ceil

from strategies.errors import counted
from verifier.api.explain.bounds import busy_holes
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.verdict import Evidence
from verifier.search.space import members
from verifier.views.explain.counting import counting_in_words
from verifier.views.explain.phrases import checks_a_round, listed, place, places

# A sentence lists at most so many sets, and at most so many edges.
_MOST_LISTED_SETS = 12
_MOST_LISTED_EDGES = 40


def bound_in_words(
    game: Game, checks: int, rounds: int | None, bound: Evidence | None
) -> tuple[str, ...]:
    if checks == 0:
        return ("Without a check some bunny is never caught.",)
    if not bound:
        return ("There is a bunny to begin with, so catching it takes at least one round.",)
    checks = min(checks, len(game.board.holes))
    return tuple(_RULES[bound["rule"]](game, checks, rounds, bound))


def _refuge(game: Game, checks: int, rounds: int | None, bound: Evidence) -> Iterator[str]:
    holes = set(bound["holes"])
    fewest = min(len(holes.intersection(game.moves[hole])) for hole in holes)
    starts = len(holes.intersection(game.start_indices))
    where = "the whole board" if len(holes) == len(game.moves) else places(game, holes)
    yield (
        f"The bunny has a refuge: {where}. From each hole of the refuge it has at least"
        f" {counted(fewest, 'move')} that stay in the refuge, and it may start in {starts:,} of"
        " those holes."
    )
    yield (
        f"With {checks_a_round(checks)}, one of those choices is always left unchecked. The bunny"
        " knows the sequence, so it takes that one in every round, and is never caught."
    )


def _visits(game: Game, checks: int, rounds: int | None, bound: Evidence) -> Iterator[str]:
    odd, even = busy_holes(game, checks)
    yield (
        f"Call a hole busy if a bunny can hop from it to more than {counted(checks, 'hole')} and"
        f" back. With {checks_a_round(checks)}, one of those is always unchecked. So a bunny can"
        " return to a busy hole in every second round for ever, unless that very hole is checked in"
        " one of those rounds."
    )
    cases = (
        ("A bunny can start in", odd, "odd", 1),
        ("Whatever round 1 checks, round 2 can find a bunny in", even, "even", 2),
    )
    for opening, holes, parity, first_round in cases:
        if holes:
            needed = ceil(len(holes) / checks)
            yield (
                f"{opening} the busy {places(game, holes)}. Each must be"
                f" checked in an {parity} round. That takes"
                f" {counted(needed, f'{parity} round')}, which is not done before round"
                f" {2 * (needed - 1) + first_round:,}."
            )
    if rounds is not None:
        yield f"So no sequence is sure to win in fewer than {counted(rounds, 'round')}."


def _hideouts(game: Game, checks: int, rounds: int | None, bound: Evidence) -> Iterator[str]:
    hideouts = bound["hideouts"]
    for states in hideouts:
        if all(game.rules.hole_of[state] is None for state in states):
            yield (
                f"A bunny can start in {places(game, states)} and never leave. No check reaches"
                " it there, since no hole holds those states."
            )
            return
    shown = [f"{{{listed(game, states)}}}" for states in sorted(hideouts)[:_MOST_LISTED_SETS]]
    if len(hideouts) > _MOST_LISTED_SETS:
        shown.append("and more")
    yield (
        f"The board has {counted(len(hideouts), 'hideout')} that share no hole: {', '.join(shown)}."
        " A bunny can start in any of them and stay inside it until one of its holes is checked."
    )
    yield (
        f"So each hideout needs a check of its own. With {checks_a_round(checks)}, that takes"
        f" {counted(ceil(len(hideouts) / checks), 'round')}."
    )


def _confined(game: Game, checks: int, rounds: int | None, bound: Evidence) -> Iterator[str]:
    holes = bound["holes"]
    yield _obstruction(game, holes)
    place_of = {hole: at for at, hole in enumerate(holes)}
    arcs = tuple(
        tuple(sorted(place_of[to] for to in game.moves[hole] if to in place_of)) for hole in holes
    )
    board = Board(game.board.named(holes), arcs)
    smaller = Game(board, start=filter(board.has, game.start))
    yield from bound_in_words(smaller, checks, rounds, bound["bound"])


def _obstruction(game: Game, holes: list[int]) -> str:
    """A sentence that names the part of the board to which the bunny can keep."""
    sentence = (
        f"It is enough to look at a bunny that keeps to {counted(len(holes), place(game))}:"
        f" {listed(game, holes)}."
    )
    if len(holes) > _MOST_LISTED_EDGES or not game.rules.moves_are_symmetric:
        return sentence
    inside = set(holes)
    pairs = [
        (hole, to)
        for hole in sorted(holes)
        for to in game.moves[hole]
        if hole <= to and to in inside
    ]
    if len(pairs) > _MOST_LISTED_EDGES:
        return sentence
    edges = ", ".join(f"{listed(game, [hole])}–{listed(game, [to])}" for hole, to in pairs)
    return f"{sentence} Its moves among them are {edges}."


def _sets(game: Game, checks: int, rounds: int | None, bound: Evidence) -> Iterator[str]:
    # A proof writes each set in hexadecimal, with a bit for each hole.
    sets = [int(text, 16) for layer in bound["layers"] for text in layer]
    estimates = [name for name in ("counting", "costs") if bound.get(name)]
    if "compression" in bound:
        yield (
            "The board's holes fall into chains along which the bunnies may be pushed to one end"
            " without helping them. So only reachable sets of that shape need to be considered."
        )
    if "counting" in estimates:
        yield from counting_in_words(game, checks, bound)
    if "costs" in estimates:
        yield from _costs(game, checks, bound)
    if not sets:
        return
    # Under compression the sets follow the widened moves, so a reader could not replay them.
    follows_own_moves = "compression" not in bound
    if rounds is None and not estimates and follows_own_moves:
        yield from _survival(game, checks, sets)
    elif rounds == 2 and not estimates:
        yield f"Whatever one round with {counted(checks, 'check')} does, some bunny is still free."
    else:
        yield _exhaustive(counted(len(sets), "reachable set"), rounds, bool(estimates))


def _survival(game: Game, checks: int, sets: list[int]) -> Iterator[str]:
    """Why no sequence wins: whatever is checked, the bunnies still fill one of these sets."""
    named = sorted({state for holes in sets for state in members(holes)})
    if len(named) < len(game.moves) and game.rules.moves_ignore_checks:
        yield _obstruction(game, named)
    if len(sets) > _MOST_LISTED_SETS:
        yield _exhaustive(counted(len(sets), "reachable set"), rounds=None, has_estimate=False)
        return
    shown = ", ".join(f"{{{listed(game, members(holes))}}}" for holes in sets)
    yield (
        f"Take these sets of {place(game)}s: {shown}. At the start the reachable set contains one"
        f" of them. Try every round of up to {counted(checks, 'check')} on each: what is left"
        " always contains one of them again. So the reachable set is never empty."
    )


def _costs(game: Game, checks: int, bound: Evidence) -> Iterator[str]:
    table = [(int(text, 16), cost) for text, cost in bound["costs"]["sets"]]
    prices = bound["costs"].get("prices", range(checks + 1))
    start = set(game.start_indices)
    side = set(bound.get("side", ()))

    def cost_of(group: set[int]) -> int:
        """Clearing a group costs at least as much as clearing any set inside it."""
        costs: list[int] = [cost for holes, cost in table if group.issuperset(members(holes))]
        return max(costs, default=0)

    first = cost_of(start - side)
    second = cost_of(start & side)
    # The most that one round can pay, however it splits its checks between the two groups.
    most = max(prices[used] + prices[checks - used] for used in range(checks + 1))
    yield (
        "The bunnies on the board's two sides never mix, so no check serves both groups. An"
        f" exhaustive search of one group alone, through {counted(len(table), 'set')}, shows what"
        " it costs to clear."
    )
    if list(prices) == list(range(checks + 1)):
        totals = f"The groups take {first:,} and {second:,} checks in all"
        each_round = f"a round has {most:,}"
    else:
        charges = ", ".join(f"{prices[used]} for {used}" for used in range(1, checks + 1))
        totals = (
            f"Charge a group for the checks that a round spends on it: {charges}. Then the groups"
            f" cost {first:,} and {second:,} in all"
        )
        each_round = f"a round pays at most {most:,}"
    if most == 0:
        yield f"{totals}, and {each_round}. So no number of rounds is enough."
    else:
        needed = counted(ceil((first + second) / most), "round")
        yield f"{totals}, and {each_round}. That takes at least {needed}."


def _positions(game: Game, checks: int, rounds: int | None, bound: Evidence) -> Iterator[str]:
    parts = ["where the bunny may be"]
    if game.rules.poison > 1:
        parts.append("which holes are still poisoned")
    if not game.rules.hunter_checks_anywhere:
        parts.append("where the hunters stand")
    yield f"All that matters after a round is the position: {' and '.join(parts)}."
    positions = sum(map(len, bound["layers"]))
    yield _exhaustive(counted(positions, "position"), rounds, has_estimate=False)


def _exhaustive(size: str, rounds: int | None, has_estimate: bool) -> str:
    opening = "The rest is" if has_estimate else "The proof is"
    if rounds is None:
        ending = "Each round leads back to one of them, or to worse, so a bunny is always left."
    else:
        ending = f"None of them can be cleared before round {rounds:,}."
    return (
        f"{opening} an exhaustive search, and we have no shorter argument. It tries every round on"
        f" each of {size}, which stand for all that can arise. {ending}"
    )


_RULES: dict[str, Callable[[Game, int, int | None, Evidence], Iterator[str]]] = {
    "refuge": _refuge,
    "visits": _visits,
    "hideouts": _hideouts,
    "confined": _confined,
    "sets": _sets,
    "positions": _positions,
}
