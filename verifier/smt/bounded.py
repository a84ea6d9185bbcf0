"""One sequence on one board, as a propositional query that is satisfiable iff a bunny escapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from strategies.sequence import unroll
from verifier.game import Checks, Game
from verifier.smt.rules import moves_after, plain_moves
from verifier.smt.solver import Solver, any_of, uses_z3
from verifier.verdict import LimitReached

# z3 takes about 2.6 KB for each.
MAX_VARIABLES = 500_000
_PREAMBLE = """\
; Can a bunny escape? sat: yes. unsat: capture is guaranteed.
; safe_R_H: a bunny in the hole with index H (from 0) in round R is never caught.
(set-logic QF_UF)
"""


@dataclass(frozen=True)
class Answer:
    """A walk that escapes, or else the walk that is caught last."""

    escapes: bool
    walk: list[int]
    loop_start: int | None = None


def escape_query(game: Game, rounds: Sequence[Checks], repeat_from: int | None) -> str:
    """The query as a standard SMT-LIB script."""
    return f"{_PREAMBLE}{''.join(_escape_lines(game, rounds, repeat_from))}(check-sat)\n"


@uses_z3
def decide(game: Game, rounds: Sequence[Checks], repeat_from: int | None) -> Answer:
    if escape := _escape(game, rounds, repeat_from):
        return escape
    length = len(rounds)
    while True:
        played = list(islice(unroll(rounds, repeat_from), length))
        if (walk := _longest_walk(game, played)) is not None:
            return Answer(False, walk)
        length *= 2


def _declarations(prefix: str, rounds: int, holes: int) -> Iterator[str]:
    if rounds * holes > MAX_VARIABLES:
        raise LimitReached(f"z3 would need more than {MAX_VARIABLES:,} variables (holes x rounds)")
    for number in range(1, rounds + 1):
        yield "".join(f"(declare-const {prefix}_{number}_{hole} Bool)\n" for hole in range(holes))


def _escape_lines(game: Game, rounds: Sequence[Checks], repeat_from: int | None) -> Iterator[str]:
    plain = plain_moves(game)
    yield from _declarations("safe", len(rounds), len(plain))
    yield f"(assert {any_of([f'safe_1_{hole}' for hole in game.start_indices])})\n"
    for number, checks in enumerate(rounds, 1):
        yield "".join(f"(assert (not safe_{number}_{hole}))\n" for hole in checks)
        following = number if number < len(rounds) else repeat_from
        if following is not None:
            for hole, options in enumerate(moves_after(game, plain, checks)):
                onward = any_of([f"safe_{following + 1}_{to}" for to in options])
                yield f"(assert (=> safe_{number}_{hole} {onward}))\n"


def _escape(game: Game, rounds: Sequence[Checks], repeat_from: int | None) -> Answer | None:
    solver = Solver("".join(_escape_lines(game, rounds, repeat_from)), "QF_FD")
    if not solver.satisfiable():
        return None
    plain, walk, visited = plain_moves(game), list[int](), dict[tuple[int, int], int]()
    options: Sequence[int] = game.start_indices
    for at in unroll(range(len(rounds)), repeat_from):
        hole = next(hole for hole in options if solver.is_true(f"safe_{at + 1}_{hole}"))
        if (at, hole) in visited:
            return Answer(True, walk, visited[at, hole])
        visited[at, hole] = len(walk)
        walk.append(hole)
        options = moves_after(game, plain, rounds[at])[hole]
    return Answer(True, walk)


def _longest_walk(game: Game, rounds: Sequence[Checks]) -> list[int] | None:
    """The walk that is caught last, or None if one is still free after these rounds."""
    plain, start = plain_moves(game), set(game.start_indices)
    # at_R_H: a bunny can reach hole H for round R uncaught. lasts_R: some bunny can.
    lines = list(_declarations("at", len(rounds) + 1, len(plain)))
    lines += [f"(assert (not at_1_{hole}))" for hole in range(len(plain)) if hole not in start]
    came_from = [_sources(game, plain, checks) for checks in rounds]
    for number, sources in enumerate(came_from, 2):
        for hole, earlier in enumerate(sources):
            reason = any_of([f"at_{number - 1}_{source}" for source in earlier])
            lines.append(f"(assert (=> at_{number}_{hole} {reason}))")
    for number in range(1, len(rounds) + 2):
        somewhere = any_of([f"at_{number}_{hole}" for hole in range(len(plain))])
        lines.append(
            f"(declare-const lasts_{number} Bool) (assert (=> lasts_{number} {somewhere}))"
        )
    solver = Solver("\n".join(lines), "QF_FD")
    if solver.satisfiable([f"lasts_{len(rounds) + 1}"]):
        return None
    low, high = 1, len(rounds)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if solver.satisfiable([f"lasts_{middle}"]) else (low, middle - 1)
    solver.satisfiable([f"lasts_{low}"])
    walk, options = [], list(range(len(plain)))
    for number in range(low, 0, -1):
        walk.append(next(hole for hole in options if solver.is_true(f"at_{number}_{hole}")))
        options = came_from[number - 2][walk[-1]]
    return walk[::-1]


def _sources(game: Game, plain: list[list[int]], checks: Checks) -> list[list[int]]:
    sources: list[list[int]] = [[] for _ in plain]
    for hole, options in enumerate(moves_after(game, plain, checks)):
        for to in options if hole not in checks else ():
            sources[to].append(hole)
    return sources
