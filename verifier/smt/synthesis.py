"""The shortest sequence by bounded synthesis: z3 chooses the checks, one more round at a time."""

from collections.abc import Callable, Iterator
from itertools import count

from verifier.model.board import Checks, reverse
from verifier.model.game import Game
from verifier.model.verdict import LimitReached, Stop
from verifier.smt.bounded import MAX_VARIABLES
from verifier.smt.rules import Reading
from verifier.smt.solver import Solver, all_of, any_of, truth, uses_z3

MAX_HOLES = 64
_PREAMBLE = """\
; Does some sequence guarantee capture within {rounds} rounds? sat: yes. unsat: no.
; check_R_H: round R checks the hole with index H (from 0). at_R_H: a bunny may be in H after it.
(set-logic QF_LIA)"""
# The term that says: at most so many of these terms are true.
_AtMost = Callable[[int, list[str]], str]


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
    holes = reading.holes
    lines = list(_start(reading))
    for played in count(1):
        lines += _round(reading, min(checks, len(holes)), played, _at_most_for_z3)
        lines += _progress(reading, min(checks, len(holes)), played)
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


def winning_query(game: Game, checks: int, rounds: int) -> str:
    """An SMT-LIB script that is satisfiable exactly if a sequence wins in so many rounds."""
    state_count = len(game.states.holes)
    if game.bunny == "flee" and state_count > MAX_HOLES:
        raise LimitReached(f"a bunny that flees is stated on at most {MAX_HOLES} holes")
    hunters = checks if game.hunter == "walk" else 1
    if rounds * state_count * hunters > MAX_VARIABLES:
        raise LimitReached(f"it has more than {MAX_VARIABLES:,} variables (holes x rounds)")
    reading = Reading(game)
    lines = [_PREAMBLE.format(rounds=rounds), *_start(reading)]
    for number in range(1, rounds + 1):
        lines += _round(reading, min(checks, len(reading.holes)), number, _at_most_as_a_sum)
    lines += [f"(assert {_no_bunny_is_left(reading, rounds)})", "(check-sat)\n"]
    return "\n".join(lines)


def _start(reading: Reading) -> Iterator[str]:
    start = set(reading.game.start_indices)
    for state in reading.states:
        yield f"(define-fun at_0_{state} () Bool {truth(state in start)})"


def _at_most_for_z3(most: int, terms: list[str]) -> str:
    return f"((_ at-most {most}) {' '.join(terms)})"


def _at_most_as_a_sum(most: int, terms: list[str]) -> str:
    ones = " ".join(f"(ite {term} 1 0)" for term in terms)
    return f"(<= (+ 0 {ones}) {most})"


def _round(reading: Reading, checks: int, number: int, at_most: _AtMost) -> Iterator[str]:
    """at_R_S: after R rounds a bunny may be in state S. check_R_H: round R checks hole H."""
    yield from (f"(declare-const check_{number}_{hole} Bool)" for hole in reading.holes)
    yield from (f"(declare-const at_{number}_{state} Bool)" for state in reading.states)
    checked = [f"check_{number}_{hole}" for hole in reading.holes]
    yield f"(assert {at_most(checks, checked)})"
    if reading.hunters_walk:
        yield from _walking(reading, checks, number, at_most)
    yield from _arrivals(reading, number)


def _no_bunny_is_left(reading: Reading, number: int) -> str:
    return all_of([f"(not at_{number}_{state})" for state in reading.states])


def _progress(reading: Reading, checks: int, number: int) -> Iterator[str]:
    """The round gains something over every earlier one. won_R: it leaves no bunny."""
    for earlier in range(number):
        yield f"(assert {any_of(list(_gains(reading, checks, earlier, number)))})"
    empty = _no_bunny_is_left(reading, number)
    yield f"(declare-const won_{number} Bool) (assert (=> won_{number} {empty}))"


def _arrivals(reading: Reading, number: int) -> Iterator[str]:
    """A bunny may be in a state exactly if a missed one can move there, and finds no poison."""
    moves, hole_of = reading.moves, reading.hole_of
    distance = [reading.distances_to((hole,)) for hole in reading.holes] if reading.flees else []
    for to, sources in enumerate(reverse(moves)):
        ways = []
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


def _walking(reading: Reading, hunters: int, number: int, at_most: _AtMost) -> Iterator[str]:
    """hunter_R_J_H: in round R hunter J is in hole H."""
    arcs = reading.game.board.arcs
    for hunter in range(hunters):
        places = [f"hunter_{number}_{hunter}_{hole}" for hole in reading.holes]
        yield from (f"(declare-const {place} Bool)" for place in places)
        yield f"(assert {any_of(places)}) (assert {at_most(1, places)})"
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
