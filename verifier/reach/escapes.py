"""Escapes worth reading: the simplest first, and how many there are."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from strategies.limits import MAX_ROUNDS
from verifier.model.board import Checks
from verifier.model.looping import Looping
from verifier.model.rules import Rules
from verifier.model.verdict import InternalError, LimitReached
from verifier.reach.decide import SafeStates
from verifier.reach.hunt import Hunt

# Counting the escapes takes one addition for each move in each round, and is done only up to so
# many additions. A move of a bunny that the checks steer costs several times as much.
_MOST_ADDITIONS = 1_000_000
_COST_OF_A_STEERED_MOVE = 4
# Sums of ever longer numbers cost more, and Python prints none of over 4,300 digits.
_MOST_BITS = 14_000
# The bunny's state at each moment.
Escape = Looping[int]
# The state that a move leaves, and the state that it goes to.
Move = tuple[int, int]


class _Turning(NamedTuple):
    """A safe state that a walk could have gone to at this moment, and did not."""

    moment: int
    state: int


def simplest_escapes(hunt: Hunt, safe: SafeStates, count: int) -> list[Escape]:
    """Up to `count` different escapes.

    First come those that keep to one or two states, then one from each start, and then those that
    turn off an earlier escape.
    """
    # A dictionary serves as a set that keeps its order.
    found: dict[Escape, None] = {}
    for escape in chain(_oscillations(hunt, safe.starts), _steady_walks(hunt, safe, count)):
        found[escape.simplest()] = None
        if len(found) == count:
            break
    return list(found)


def deadly_by_parity(hunt: Hunt) -> tuple[set[int], set[int]]:
    """The states that are deadly at the start of some odd round, and of some even round."""
    # A cycle of odd length swaps the parities, so it is played twice.
    played = list(islice(hunt.deadly, 2 * hunt.moments))
    return set(chain.from_iterable(played[::2])), set(chain.from_iterable(played[1::2]))


def _oscillations(hunt: Hunt, starts: list[int]) -> Iterator[Escape]:
    """Escapes that stay in one state, and then those that go back and forth between two."""
    rules = hunt.game.rules
    is_finite = hunt.repeat_from is None
    if is_finite and hunt.moments < 3:
        return
    deadly_in_odd_rounds, deadly_in_even_rounds = deadly_by_parity(hunt)

    hops: list[Move] = []
    for first in starts:
        if first in deadly_in_odd_rounds:
            continue
        for second in _there_and_back(rules, first):
            if second not in deadly_in_even_rounds:
                hops.append((first, second))

    if not rules.moves_ignore_checks:
        # The last moment of a finite sequence is followed by no move.
        rounds_with_a_move = hunt.moments - 1 if is_finite else 2 * hunt.moments
        steering = list(islice(hunt.checks, rounds_with_a_move))
        hops_out = _always_allowed(hunt, hops, steering[::2])
        hops_back = [(second, first) for first, second in hops_out]
        allowed_back = _always_allowed(hunt, hops_back, steering[1::2])
        hops = [(first, second) for first, second in hops if (second, first) in allowed_back]

    staying = [(first, second) for first, second in hops if first == second]
    moving = [(first, second) for first, second in hops if first != second]
    for hop in staying + moving:
        if is_finite:
            yield Looping((hop * hunt.moments)[: hunt.moments])
        else:
            yield Looping(hop, 0)


def _there_and_back(rules: Rules, state: int) -> Iterable[int]:
    """The states to which the bunny can move from this one, and from which it can return."""
    if rules.moves_are_symmetric:
        return rules.moves[state]
    return sorted(set(rules.moves[state]).intersection(rules.sources[state]))


def _always_allowed(hunt: Hunt, moves: list[Move], rounds: list[Checks]) -> set[Move]:
    """Those of these moves that the bunny is willing to take after each of these rounds."""
    # The moves that have passed so far, by the state that they leave.
    targets: dict[int, set[int]] = defaultdict(set)
    for state, to in moves:
        targets[state].add(to)
    everywhere = range(len(hunt.game.moves))
    previous_checks = None
    distinct_rounds = dict.fromkeys(rounds)
    for checks in distinct_rounds:
        # A move that passed the previous round needs a new test only where the choice has changed.
        changed: Collection[int] = everywhere
        if previous_checks is not None:
            changed = hunt.choice.changed(previous_checks, checks)
        if len(changed) == len(everywhere):
            in_doubt = [(state, to) for state in targets for to in targets[state]]
        else:
            ends = set(changed)
            leaving = [state for state in ends if state in targets]
            in_doubt = [(state, to) for state in leaving for to in targets[state] & ends]
        for state, to in in_doubt:
            if not hunt.choice.allows(state, to, checks):
                targets[state].remove(to)
                if not targets[state]:
                    del targets[state]
        if not targets:
            break
        previous_checks = checks
    return {(state, to) for state in targets for to in targets[state]}


def _steady_walks(hunt: Hunt, safe: SafeStates, count: int) -> Iterator[Escape]:
    """Walks through safe states. Each has its own *opening*, the states with which it begins."""
    # Some of the walks will be oscillations that were found already, so twice as many are kept.
    most_openings = 2 * count
    openings = deque[tuple[int, ...]]((state,) for state in safe.starts[:most_openings])
    while openings:
        walk, escape, turnings = _steady_walk(hunt, safe, openings.popleft(), most_openings)
        yield escape
        room = max(0, most_openings - len(openings))
        for turning in turnings[:room]:
            openings.append((*walk[: turning.moment], turning.state))


def _steady_walk(
    hunt: Hunt, safe: SafeStates, opening: tuple[int, ...], enough_turnings: int
) -> tuple[list[int], Escape, list[_Turning]]:
    """Go on from `opening` until the sequence ends, or the walk repeats along with the sequence.

    The answer is the states that were visited, the escape, and the earliest turnings off it.
    """
    walk = list(opening)
    turnings: list[_Turning] = []
    repeat_from = hunt.repeat_from
    period = len(hunt.deadly.cycle)
    # For each state, the first moment at which the walk was there as the sequence's cycle began.
    first_visit_at_cycle_start: dict[int, int] = {}
    for moment, free in enumerate(safe):
        if moment >= len(opening):
            checks = hunt.checks.at(moment - 1)
            state = _steadiest_step(hunt, walk, checks, free)
            if len(turnings) < enough_turnings:
                for other in hunt.choice.moves(walk[-1], checks):
                    if free[other] and other != state:
                        turnings.append(_Turning(moment, other))
            walk.append(state)

        if repeat_from is None or moment < len(opening) - 1:
            continue
        cycle_begins = moment >= repeat_from and (moment - repeat_from) % period == 0
        if cycle_begins:
            loop_start = first_visit_at_cycle_start.setdefault(walk[moment], moment)
            if loop_start < moment:
                return walk, Looping(tuple(walk[:moment]), loop_start), turnings
            if moment > MAX_ROUNDS:
                raise LimitReached(f"an escape repeats only after more than {MAX_ROUNDS:,} rounds")
    return walk, Looping(tuple(walk)), turnings


def _steadiest_step(hunt: Hunt, walk: list[int], checks: Checks, free: bytearray) -> int:
    """Stay put if that is safe, or else go back, or else take the first move that is safe."""
    here = walk[-1]
    allows = hunt.choice.allows
    here_and_back = reversed(walk[-2:])
    for state in chain(here_and_back, hunt.game.moves[here]):
        if free[state] and allows(here, state, checks):
            return state
    raise InternalError("a safe state has no move to a safe state")


def count_escapes(hunt: Hunt) -> int | None:
    """How many walks get through a finite sequence. None if that is not cheap to say."""
    if hunt.repeat_from is not None or not _is_cheap_to_count(hunt):
        return None
    # For each state, how many walks that have not been caught end there.
    walks_to = dict.fromkeys(hunt.game.start_indices, 1)
    previous_checks = None
    for checks, deadly in zip(hunt.checks, hunt.deadly, strict=True):
        if previous_checks is not None:
            arriving: dict[int, int] = {}
            for state, count in walks_to.items():
                for to in hunt.choice.moves(state, previous_checks):
                    arriving[to] = arriving.get(to, 0) + count
            walks_to = arriving
        for state in deadly:
            walks_to.pop(state, None)
        previous_checks = checks
    return sum(walks_to.values())


def _is_cheap_to_count(hunt: Hunt) -> bool:
    rules = hunt.game.rules
    cost_of_a_move = 1 if rules.moves_ignore_checks else _COST_OF_A_STEERED_MOVE
    additions = hunt.moments * rules.move_count * cost_of_a_move
    most_choices = max(map(len, rules.moves))
    bits_for_a_choice = (most_choices - 1).bit_length()
    return additions <= _MOST_ADDITIONS and hunt.moments * bits_for_a_choice <= _MOST_BITS
