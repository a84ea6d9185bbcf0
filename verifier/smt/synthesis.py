"""The shortest sequence by bounded synthesis: z3 chooses the checks, one more round at a time."""

from collections.abc import Callable, Iterator
from itertools import count

from verifier.game import Checks, Game
from verifier.smt.rules import distances_to, plain_moves
from verifier.smt.solver import Solver, all_of, any_of, uses_z3
from verifier.verdict import LimitReached

MAX_HOLES = 64


@uses_z3
def synthesise(game: Game, checks: int, seconds_left: Callable[[], float]) -> list[Checks] | None:
    """A shortest winning sequence, or None if there is none.

    In a shortest sequence no reachable set contains an earlier one. With that required, a game
    that cannot be won runs out of sequences, which is how the search ends.
    """
    holes = range(len(game.board.holes))
    if len(holes) > MAX_HOLES:
        raise LimitReached(f"z3 searches boards of at most {MAX_HOLES} holes")
    start = set(game.start_indices)
    lines = [f"(define-fun at_0_{h} () Bool {'true' if h in start else 'false'})" for h in holes]
    for played in count(1):
        lines += _round(game, checks, played)
        if seconds_left() <= 0:
            raise LimitReached("z3 reached the time limit")
        solver = Solver("\n".join(lines), "QF_FD", seconds_left())
        if solver.satisfiable([f"won_{played}"]):
            rounds = range(1, played + 1)
            return [tuple(h for h in holes if solver.is_true(f"check_{r}_{h}")) for r in rounds]
        if not solver.satisfiable():
            break
    return None


def _round(game: Game, checks: int, number: int) -> Iterator[str]:
    """at_R_H: after R rounds a bunny may be in hole H. check_R_H: round R checks it."""
    moves = plain_moves(game)
    holes = range(len(moves))
    distance = [distances_to(game, (hole,)) for hole in holes] if game.bunny == "flee" else []
    yield from (
        f"(declare-const {kind}_{number}_{h} Bool)" for kind in ("check", "at") for h in holes
    )
    checked = " ".join(f"check_{number}_{hole}" for hole in holes)
    yield f"(assert ((_ at-most {min(checks, len(holes))}) {checked}))"
    for to in holes:
        ways = []
        for hole in (hole for hole in holes if to in moves[hole]):
            conditions = [f"at_{number - 1}_{hole}", f"(not check_{number}_{hole})"]
            for rival in moves[hole] if distance else ():
                conditions += _no_nearer(distance[to], distance[rival], number)
            ways.append(all_of(conditions))
        yield f"(assert (= at_{number}_{to} {any_of(ways)}))"
    for earlier in range(number):
        gained = any_of([f"(and at_{earlier}_{h} (not at_{number}_{h}))" for h in holes])
        yield f"(assert {gained})"
    empty = all_of([f"(not at_{number}_{hole})" for hole in holes])
    yield f"(declare-const won_{number} Bool) (assert (=> won_{number} {empty}))"


def _no_nearer(chosen: list[float], rival: list[float], number: int) -> Iterator[str]:
    """Whatever check is near the chosen move, some check is as near to the rival move."""
    for hole, away in enumerate(chosen):
        if away < rival[hole]:
            as_near = [f"check_{number}_{other}" for other, d in enumerate(rival) if d <= away]
            yield f"(=> check_{number}_{hole} {any_of(as_near)})"
