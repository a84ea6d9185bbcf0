"""One sequence on one board, as a propositional query that is satisfiable iff a bunny escapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from verifier.model.game import Game
from verifier.model.looping import Looping, Rounds
from verifier.model.verdict import LimitReached
from verifier.smt.rules import Reading
from verifier.smt.solver import Solver, any_of, uses_z3

# z3 takes about 2.6 KB of memory for each variable.
MAX_VARIABLES = 500_000
_PREAMBLE = """\
; Can a bunny escape? sat: yes. unsat: capture is guaranteed.
; safe_R_H: a bunny in the hole or state with index H (from 0) in round R is never caught.
(set-logic QF_UF)
"""


@dataclass(frozen=True)
class Answer:
    """A walk that escapes, or else the walk that is caught last and the round that catches it."""

    walk: Looping[int]
    caught_in: int | None = None


def escape_query(game: Game, rounds: Rounds) -> str:
    """The query as a standard SMT-LIB script."""
    lines = _escape_lines(Reading(game), rounds.repeating_later(game.poison))
    return f"{_PREAMBLE}{''.join(lines)}(check-sat)\n"


@uses_z3
def decide(game: Game, rounds: Rounds) -> Answer:
    reading = Reading(game)
    # A turn of the cycle is like the next only once the poison of the prefix has worn off.
    if escape := _escape(reading, rounds.repeating_later(reading.poison)):
        return escape
    # Every bunny is caught, but a repeating sequence may need several turns. Unroll ever more.
    length = len(rounds.items)
    while True:
        capture = _last_capture(reading, Looping(list(islice(rounds, length))))
        if capture is not None:
            return capture
        length *= 2


def _declarations(prefix: str, rounds: int, states: range) -> Iterator[str]:
    if rounds * len(states) > MAX_VARIABLES:
        raise LimitReached(f"z3 would need more than {MAX_VARIABLES:,} variables (holes x rounds)")
    for number in range(1, rounds + 1):
        yield "".join(f"(declare-const {prefix}_{number}_{state} Bool)\n" for state in states)


def _walk_length(reading: Reading, rounds: Rounds) -> int:
    """With poison, the bunny must also survive its landing after the last round."""
    if rounds.ends and reading.poison > 0:
        return len(rounds.items) + 1
    return len(rounds.items)


def _escape_lines(reading: Reading, rounds: Rounds) -> Iterator[str]:
    """A start is safe, no checked hole is, and from each safe hole a move leads to another."""
    length = _walk_length(reading, rounds)
    stuck = [state for state in reading.states if not reading.moves[state]]
    yield from _declarations("safe", length, reading.states)
    yield f"(assert {any_of([f'safe_1_{state}' for state in reading.game.start_indices])})\n"
    for index, checks in enumerate(rounds.items):
        number, next_number = index + 1, rounds.place_of(index + 1) + 1
        checked = [*reading.states_in(checks), *stuck]
        yield "".join(f"(assert (not safe_{number}_{state}))\n" for state in checked)
        if next_number <= length:
            for state, options in enumerate(reading.safe_moves(rounds, index)):
                onward = any_of([f"safe_{next_number}_{to}" for to in options])
                yield f"(assert (=> safe_{number}_{state} {onward}))\n"


def _escape(reading: Reading, rounds: Rounds) -> Answer | None:
    solver = Solver("".join(_escape_lines(reading, rounds)), "QF_FD")
    if not solver.satisfiable():
        return None
    # Follow safe states through z3's model, until the rounds end or the walk comes round again.
    walk: list[int] = []
    visited: dict[tuple[int, int], int] = {}
    options: Sequence[int] = reading.game.start_indices
    for index in map(rounds.place_of, count()):
        state = next(state for state in options if solver.is_true(f"safe_{index + 1}_{state}"))
        if (index, state) in visited:
            return Answer(Looping(walk, visited[index, state]))
        visited[index, state] = len(walk)
        walk.append(state)
        if rounds.ends and len(walk) == _walk_length(reading, rounds):
            break
        options = reading.safe_moves(rounds, index)[state]
    return Answer(Looping(walk))


def _last_capture(reading: Reading, rounds: Rounds) -> Answer | None:
    """The walk that is caught last, or None if one is still free after these finite rounds."""
    states = reading.states
    start = set(reading.game.start_indices)
    played = len(rounds.items)
    # at_R_H: a bunny can reach H for round R uncaught. lasts_R: some bunny can.
    lines = list(_declarations("at", played + 1, states))
    lines += [f"(assert (not at_1_{state}))" for state in states if state not in start]
    came_from = [_sources(reading, rounds, index) for index in range(played)]
    for number, sources in enumerate(came_from, 2):
        for state, earlier in enumerate(sources):
            reason = any_of([f"at_{number - 1}_{source}" for source in earlier])
            lines.append(f"(assert (=> at_{number}_{state} {reason}))")
    for number in range(1, played + 2):
        somewhere = any_of([f"at_{number}_{state}" for state in states])
        lines.append(
            f"(declare-const lasts_{number} Bool) (assert (=> lasts_{number} {somewhere}))"
        )
    solver = Solver("\n".join(lines), "QF_FD")
    if solver.satisfiable([f"lasts_{played + 1}"]):
        return None
    last_round = _last_round_reached(solver, played)
    # Ask once more, so that the model is that of this round. Then trace its bunny back.
    solver.satisfiable([f"lasts_{last_round}"])
    backwards = []
    options = list(states)
    for number in range(last_round, 0, -1):
        state = next(option for option in options if solver.is_true(f"at_{number}_{option}"))
        backwards.append(state)
        if number > 1:
            options = came_from[number - 2][state]
    walk = backwards[::-1]
    last_checks = rounds.at(last_round - 1)
    if reading.hole_of[walk[-1]] not in last_checks and reading.moves[walk[-1]]:
        # No check meets this bunny, and it can move, so each of its moves ends in poison.
        walk.append(reading.moves_after(last_checks)[walk[-1]][0])
    return Answer(Looping(walk), last_round)


def _last_round_reached(solver: Solver, played: int) -> int:
    """The last round that some bunny lives to see, found by bisection."""
    low, high = 1, played
    while low < high:
        middle = (low + high + 1) // 2
        if solver.satisfiable([f"lasts_{middle}"]):
            low = middle
        else:
            high = middle - 1
    return low


def _sources(reading: Reading, rounds: Rounds, index: int) -> list[list[int]]:
    """For each state, from where a bunny can reach it uncaught in the round with this index."""
    sources: list[list[int]] = [[] for _ in reading.states]
    caught = set(reading.states_in(rounds.at(index)))
    for state, options in enumerate(reading.safe_moves(rounds, index)):
        if state not in caught:
            for to in options:
                sources[to].append(state)
    return sources
