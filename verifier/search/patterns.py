"""Among sequences of the same length, one that a person can learn.

A *stretch* is a run of rounds in which each check advances by its own fixed step, such as
{1, 13}, {2, 12}, {3, 11}. The search tries one stretch, then two, and so on.
"""

from collections.abc import Iterator, Sequence
from operator import add, sub

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.analysis import profiles_for_any_set
from verifier.search.counting import Counting, rounds_needed
from verifier.search.space import Space, mask, members

_MOST_HOLES = 64
_MOST_WORK = 150_000
# Trying a guess costs only holes × rounds, so that is done on larger boards too.
_MOST_HOLES_FOR_GUESSES = 1_200
# Two stretches are easy to learn, and more than four are no pattern.
_FEW_STRETCHES = 2
_MOST_STRETCHES = 4
# On a line, a ring or a grid, the moves add only a few different numbers to a hole's index.
_STEPS_OF_A_GRID = 5
_MOST_DIFFERENT_STEPS = 8
# A stretch is tried at its full length, and cut short by up to two rounds.
_ENDS_TRIED = 3


def with_pattern_if_cheap(
    game: Game, checks: int, rounds: list[Checks], budget: Budget
) -> list[Checks]:
    """A sequence that is as short and has fewer stretches, or else these winning rounds."""
    if len(game.moves) > _MOST_HOLES_FOR_GUESSES or not _may_have_patterns(game):
        return rounds
    stretches = count_stretches(rounds)
    if stretches <= _FEW_STRETCHES:
        return rounds
    if checks == 2:
        for guess in _guesses_for_two_checks(len(game.moves)):
            if len(guess) <= len(rounds) and _wins(Space(game, checks, budget), guess):
                return guess
    if len(game.moves) > _MOST_HOLES:
        return rounds
    with budget.attempt(_MOST_WORK):
        profiles = profiles_for_any_set(game, budget)
        countings = [Counting(profile, checks, budget) for profile in profiles]
        most_stretches = min(_MOST_STRETCHES, stretches - 1)
        space = Space(game, checks, budget)
        return _patterned_sequence(space, countings, len(rounds), most_stretches) or rounds
    return rounds


def _guesses_for_two_checks(holes: int) -> Iterator[list[Checks]]:
    """Two sequences that often win on a ring.

    The two checks move apart from the middle hole. Then they do so again, or they come back.
    """
    middle = (holes - 1) // 2
    parting: list[Checks] = [(middle - away, middle + away) for away in range(1, middle + 1)]
    yield parting + parting
    yield parting + parting[::-1]


def _wins(space: Space, rounds: list[Checks]) -> bool:
    holes = space.start
    for checks in rounds:
        space.budget.spend(holes.bit_count())
        holes = space.step(holes, mask(checks))
    return holes == 0


def _may_have_patterns(game: Game) -> bool:
    """Whether the holes are numbered as regularly as those of a line, a ring or a grid."""
    steps = {to - hole for hole, targets in enumerate(game.moves) for to in targets}
    # A small board has few different steps whatever its shape. It is held to a stricter limit, or a
    # census would look for patterns in vain on each of its very many small boards.
    most_steps = max(_STEPS_OF_A_GRID, len(game.moves) // 2)
    return len(steps) <= min(_MOST_DIFFERENT_STEPS, most_steps)


def count_stretches(rounds: Sequence[Checks]) -> int:
    stretches = 0
    # The rounds of the current stretch so far, and the steps that led to the last of them.
    length = 0
    steps = None
    for at, checks in enumerate(rounds):
        own_steps = _steps(rounds[at - 1], checks) if at > 0 else None
        # The second round of a stretch sets its steps, and later rounds must keep to them.
        if own_steps is not None and (length == 1 or own_steps == steps):
            length += 1
        else:
            stretches += 1
            length = 1
        steps = own_steps
    return stretches


def _steps(earlier: Checks, later: Checks) -> tuple[int, ...] | None:
    """How far each check advances between two rounds. None if their numbers of checks differ."""
    if len(earlier) != len(later):
        return None
    return tuple(map(sub, sorted(later), sorted(earlier)))


def _patterned_sequence(
    space: Space, countings: Sequence[Counting], length: int, most_stretches: int
) -> list[Checks] | None:
    """A winning sequence of at most `length` rounds in few stretches, if one is found."""
    tried: set[tuple[int, int, int]] = set()

    def finish(holes: int, played: list[Checks], stretches: int) -> list[Checks] | None:
        """`played`, which has left this set, continued to a win in at most so many stretches."""
        if stretches == 0 or (holes, len(played), stretches) in tried:
            return None
        tried.add((holes, len(played), stretches))
        # Short stretches are countless, so each must do at least half of its share of the rounds.
        shortest = (length - len(played)) // (2 * stretches)
        for left, rounds in _stretches(space, countings, holes, played, length):
            if left == 0:
                return rounds
            if len(rounds) - len(played) >= shortest:
                found = finish(left, rounds, stretches - 1)
                if found is not None:
                    return found
        return None

    for stretches in range(_FEW_STRETCHES, most_stretches + 1):
        if (found := finish(space.start, [], stretches)) is not None:
            return found
    return None


def _stretches(
    space: Space, countings: Sequence[Counting], holes: int, played: list[Checks], length: int
) -> Iterator[tuple[int, list[Checks]]]:
    """Where each stretch from this set leads, for as long as a win in time is not ruled out."""

    def after(holes: int, checks: int, rounds_before: int) -> int | None:
        """The set that the round leaves, or None if counting shows that it is too late to win."""
        space.budget.spend(10 + holes.bit_count())
        left = space.step(holes, checks)
        return left if rounds_before + 1 + rounds_needed(countings, left) <= length else None

    for first_mask in sorted(space.useful_checks(holes)):
        after_first = after(holes, first_mask, len(played))
        if after_first is None:
            continue
        first = tuple(members(first_mask))
        for second_mask in sorted(space.useful_checks(after_first)):
            checks = tuple(members(second_mask))
            steps = _steps(first, checks)
            if not steps or max(map(abs, steps)) > 2 * space.checks:
                continue
            left: int | None = after_first
            rounds = [*played, first]
            # Where the stretch could end: the set that is left there, and the rounds up to there.
            ends = []
            while left and _are_distinct_holes(checks, space.width):
                left = after(left, mask(checks), len(rounds))
                if left is not None:
                    rounds.append(tuple(sorted(checks)))
                    ends.append((left, len(rounds)))
                checks = tuple(map(add, checks, steps))
            # A stretch may go on in vain for a few rounds before counting shows that it is lost.
            for left, end in reversed(ends[-_ENDS_TRIED:]):
                yield left, rounds[:end]
        yield after_first, [*played, first]


def _are_distinct_holes(checks: Checks, size: int) -> bool:
    return len(set(checks)) == len(checks) and all(0 <= hole < size for hole in checks)
