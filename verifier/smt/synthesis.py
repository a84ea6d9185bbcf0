"""The shortest sequence by bounded synthesis: z3 chooses the checks, one more round at a time."""

from collections.abc import Callable, Iterator
from itertools import count

from verifier.model.board import Checks
from verifier.model.game import Game
from verifier.model.verdict import LimitReached, Stop
from verifier.smt.rules import Reading
from verifier.smt.solver import Solver, all_of, any_of, truth, uses_z3

MAX_HOLES = 64


@uses_z3
def synthesise(game: Game, checks: int, seconds_left: Callable[[], float]) -> list[Checks] | None:
    """A shortest winning sequence, or None if there is none.

    In a shortest sequence, the position after each round is better in some way than every earlier
    position: otherwise the rounds between could be cut. z3 is told to require that. So a game that
    cannot be won runs out of sequences, which is how the search ends.
    """
    if len(game.states.holes) > MAX_HOLES:
        raise LimitReached(f"z3 searches boards of at most {MAX_HOLES} holes")
    reading = Reading(game)
    start = set(game.start_indices)
    holes = reading.holes
    lines = [
        f"(define-fun at_0_{state} () Bool {truth(state in start)})" for state in reading.states
    ]
    for played in count(1):
        lines += _round(reading, min(checks, len(holes)), played)
        if seconds_left() <= 0:
            raise LimitReached("z3 reached the time limit", Stop.TIME)
        solver = Solver("\n".join(lines), "QF_FD", seconds_left())
        if solver.satisfiable([f"won_{played}"]):
            return [
                tuple(hole for hole in holes if solver.is_true(f"check_{number}_{hole}"))
                for number in range(1, played + 1)
            ]
        if not solver.satisfiable():
            break
    return None


def _round(reading: Reading, checks: int, number: int) -> Iterator[str]:
    """at_R_S: after R rounds a bunny may be in state S. check_R_H: round R checks hole H."""
    yield from (f"(declare-const check_{number}_{hole} Bool)" for hole in reading.holes)
    yield from (f"(declare-const at_{number}_{state} Bool)" for state in reading.states)
    checked = " ".join(f"check_{number}_{hole}" for hole in reading.holes)
    yield f"(assert ((_ at-most {checks}) {checked}))"
    if reading.hunters_walk:
        yield from _walking(reading, checks, number)
    yield from _arrivals(reading, number)
    for earlier in range(number):
        yield f"(assert {any_of(list(_gains(reading, checks, earlier, number)))})"
    empty = all_of([f"(not at_{number}_{state})" for state in reading.states])
    yield f"(declare-const won_{number} Bool) (assert (=> won_{number} {empty}))"


def _arrivals(reading: Reading, number: int) -> Iterator[str]:
    """A bunny may be in a state exactly if a missed one can move there, and finds no poison."""
    moves, hole_of = reading.moves, reading.hole_of
    distance = [reading.distances_to((hole,)) for hole in reading.holes] if reading.flees else []
    for to in reading.states:
        ways = []
        sources = [state for state in reading.states if to in moves[state]]
        for state in sources:
            conditions = [f"at_{number - 1}_{state}"]
            if hole_of[state] is not None:
                conditions.append(f"(not check_{number}_{hole_of[state]})")
            if reading.flees:
                for rival in moves[state]:
                    conditions += _no_nearer(distance[to], distance[rival], number)
            ways.append(all_of(conditions))
        poisoned = _checked_lately(hole_of[to], number, reading.poison)
        yield f"(assert (= at_{number}_{to} (and {any_of(ways)} (not {poisoned}))))"


def _checked_lately(hole: int | None, number: int, rounds: int) -> str:
    """The hole is checked in one of the last so many rounds, up to and including this one."""
    if hole is None:
        return "false"
    lately = range(max(1, number - rounds + 1), number + 1)
    return any_of([f"check_{earlier}_{hole}" for earlier in lately])


def _walking(reading: Reading, hunters: int, number: int) -> Iterator[str]:
    """hunter_R_J_H: in round R hunter J is in hole H."""
    arcs = reading.game.board.arcs
    for hunter in range(hunters):
        places = [f"hunter_{number}_{hunter}_{hole}" for hole in reading.holes]
        yield from (f"(declare-const {place} Bool)" for place in places)
        yield f"(assert {any_of(places)}) (assert ((_ at-most 1) {' '.join(places)}))"
        if number > 1:
            for hole in reading.holes:
                onward = any_of([places[to] for to in sorted({hole, *arcs[hole]})])
                yield f"(assert (=> hunter_{number - 1}_{hunter}_{hole} {onward}))"
    for hole in reading.holes:
        someone = any_of([f"hunter_{number}_{hunter}_{hole}" for hunter in range(hunters)])
        yield f"(assert (= check_{number}_{hole} {someone}))"


def _gains(reading: Reading, hunters: int, earlier: int, number: int) -> Iterator[str]:
    """The ways in which the hunter may be better off after this round than after an earlier."""
    for state in reading.states:
        yield f"(and at_{earlier}_{state} (not at_{number}_{state}))"
    for hole in reading.holes:
        for rounds in range(1, reading.poison):
            now, then = (_checked_lately(hole, last, rounds) for last in (number, earlier))
            yield f"(and {now} (not {then}))"
        # Before round 1 the hunters may go anywhere, and no place is better than that.
        if reading.hunters_walk and earlier > 0:
            for hunter in range(hunters):
                now, then = (f"hunter_{last}_{hunter}_{hole}" for last in (number, earlier))
                yield f"(and {now} (not {then}))"


def _no_nearer(chosen: list[float], rival: list[float], number: int) -> Iterator[str]:
    """The conditions that a fleeing bunny's move ends no nearer to the checks than a rival move.

    `chosen` and `rival` give each hole's distance from where the two moves end. For each check,
    some check must be as near to the rival move as that one is to the chosen move.
    """
    for hole, away in enumerate(chosen):
        if away < rival[hole]:
            as_near = [
                f"check_{number}_{other}"
                for other, distance in enumerate(rival)
                if distance <= away
            ]
            yield f"(=> check_{number}_{hole} {any_of(as_near)})"
