"""Odds as fractions, in plain Python, where the fractions stay short and the work is small."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, repeat
from math import lcm

from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.looping import Looping
from verifier.model.rules import States, Turn
from verifier.model.verdict import LimitReached

# Python refuses to print a whole number of more than 4,300 digits, which is 14,284 bits.
MOST_BITS = 13_000
# The costs of other steps, counted in moves followed.
_ROUND_COST = 20
_SEARCH_COST = 5
_ELIMINATION_COST = 25
# A hole and a position in the cycle.
State = tuple[int, int]


@dataclass
class _Chances:
    """The bunny is free and in a hole with chance `weights[hole] / scale`."""

    weights: dict[int, int]
    scale: int

    @property
    def free(self) -> Fraction:
        return Fraction(sum(self.weights.values()), self.scale)

    def by_hole(self) -> dict[int, Fraction]:
        return {hole: Fraction(weight, self.scale) for hole, weight in self.weights.items()}


class Exact:
    """One sequence against the random bunny. A question may follow about `work` moves."""

    def __init__(self, game: Game, turns: Looping[Turn], work: int) -> None:
        self._game = game
        self._turns = turns
        self._work = work
        self._moves = game.rules.choice.moves
        self._round_cost = game.rules.move_count + _ROUND_COST
        self._budget = Budget(most_work=work)

    def miss_and_mean(self, with_mean: bool = True) -> tuple[Fraction | None, Fraction | None]:
        """The chance of never catching, and the mean if that chance is 0.

        Either is None if it takes too much work, or is too long to print.
        """
        prefix, cycle = self._turns.prefix, self._turns.cycle
        miss = mean = None
        self._budget = Budget(most_work=self._work)
        with suppress(LimitReached):
            self._budget.spend((len(prefix) + _SEARCH_COST * len(cycle)) * self._round_cost)
            chances = self._start()
            played = sum(self._play(chances, prefix), Fraction())
            if not cycle:
                miss = chances.free
                if not chances.weights:
                    mean = played
            else:
                holes, immune, may_miss = self._classify(chances.weights)
                miss = self._miss(chances, immune, may_miss) if immune else Fraction()
                if with_mean and not immune:
                    mean = played + self._rounds_left(chances, holes)
        return printable(miss), printable(mean)

    def median(self, miss: Fraction | None) -> int | None:
        """The first round after which at most half of the bunnies are free, if there is one.

        Raises LimitReached if finding that round takes too much work.
        """
        self._budget = Budget(most_work=self._work)
        chances = self._start()
        last_round = None
        if miss is not None and 2 * miss >= 1:
            # Half of the bunnies are never caught, so a median needs all the others caught for
            # certain. If that happens at all, it takes at most one cycle for each hole.
            last_round = len(self._turns.prefix) + len(self._turns.cycle) * len(self._game.moves)
        for number, turn in enumerate(islice(self._turns, last_round), 1):
            self._budget.spend(self._round_cost)
            self._step(chances, turn)
            if 2 * sum(chances.weights.values()) <= chances.scale:
                return number
        return None

    def survival(self) -> Iterator[Fraction]:
        """The chance of being free after each round from 0, for ever or until LimitReached."""
        self._budget = Budget(most_work=self._work)
        chances = self._start()
        for free in self._play(chances, self._turns):
            self._budget.spend(self._round_cost)
            yield free
        yield from repeat(chances.free)

    def free_after(self, rounds: int) -> Fraction | None:
        """The chance of being free after so many rounds, or None if that takes too much work."""
        if self._turns.ends:
            rounds = min(rounds, len(self._turns.items))
        if rounds * self._round_cost > self._work:
            return None
        chances = self._start()
        try:
            for turn in islice(self._turns, rounds):
                self._step(chances, turn)
        except LimitReached:
            return None
        return chances.free

    def _start(self) -> _Chances:
        return _Chances(dict.fromkeys(self._game.start_indices, 1), len(self._game.start))

    def _step(self, chances: _Chances, turn: Turn) -> None:
        self._check(chances, turn.caught)
        options = [self._moves(hole, turn.checks) for hole in chances.weights]
        moved: dict[int, int] = defaultdict(int)
        move_weights = self._game.move_weights
        if move_weights is None:
            factor = _common_multiple(map(len, options))
            for weight, targets in zip(chances.weights.values(), options, strict=True):
                share = weight * (factor // len(targets))
                for target in targets:
                    moved[target] += share
        else:
            factor = _common_multiple(sum(move_weights[hole]) for hole in chances.weights)
            for (hole, weight), targets in zip(chances.weights.items(), options, strict=True):
                share = weight * (factor // sum(move_weights[hole]))
                for target, move_weight in zip(targets, move_weights[hole], strict=True):
                    moved[target] += share * move_weight
        for hole in turn.poisoned:
            moved.pop(hole, None)
        chances.weights = moved
        chances.scale *= factor
        _require_short(chances.scale)

    def _check(self, chances: _Chances, checked: States) -> None:
        """Of the bunnies in the checked states, leave only those that are overlooked."""
        for trap in self._game.rules.traps:
            chances.weights.pop(trap, None)
        overlook = self._game.overlook
        found = {hole: chances.weights.pop(hole) for hole in checked if hole in chances.weights}
        if overlook and found:
            for hole in chances.weights:
                chances.weights[hole] *= overlook.denominator
            for hole, weight in found.items():
                chances.weights[hole] = weight * overlook.numerator
            chances.scale *= overlook.denominator

    def _play(self, chances: _Chances, turns: Iterable[Turn]) -> Iterator[Fraction]:
        """Advance `chances`, and yield the chance that each round is needed."""
        for turn in turns:
            yield chances.free
            self._step(chances, turn)

    def _classify(self, entry: Iterable[int]) -> tuple[set[int], set[int], set[int]]:
        """Three sets of holes at the start of a cycle, for a bunny that enters it from `entry`.

        They are the holes where the bunny can be, the immune holes, from which it is never caught,
        and the holes from which it may become immune. From any other hole it is caught with
        probability 1: in a finite Markov chain, what can always still happen does happen.
        """
        cycle = [(turn.checks, set(turn.caught), set(turn.poisoned)) for turn in self._turns.cycle]
        traps = set(self._game.rules.traps)
        states = [(hole, 0) for hole in entry]
        sources: dict[State, list[State]] = {state: [] for state in states}
        caught = []
        for state in states:
            hole, position = state
            checks, checked, poisoned = cycle[position]
            if hole in checked:
                caught.append(state)
                if not self._game.overlook or hole in traps:
                    continue
            for target in self._moves(hole, checks):
                if target in poisoned:
                    caught.append(state)
                    continue
                following = (target, (position + 1) % len(cycle))
                if following not in sources:
                    sources[following] = []
                    states.append(following)
                sources[following].append(state)
        immune = sources.keys() - _ancestors(caught, sources)
        may_miss = _ancestors(immune, sources)
        return _at_cycle_start(states), _at_cycle_start(immune), _at_cycle_start(may_miss)

    def _miss(self, chances: _Chances, immune: set[int], may_miss: set[int]) -> Fraction:
        """The chance that the bunny ever reaches an immune hole."""
        rows = {hole: row for hole, _, row in self._cycles_from(may_miss - immune)}
        certain = dict.fromkeys(immune, Fraction(1))
        immune_after_one_cycle = {hole: _dot(row, certain) for hole, row in rows.items()}
        miss_from = self._solve(rows, immune_after_one_cycle)
        return _dot(chances.by_hole(), miss_from | certain)

    def _rounds_left(self, chances: _Chances, holes: set[int]) -> Fraction:
        """What the repeated cycle adds to the mean, if no hole is immune."""
        cycles = list(self._cycles_from(holes))
        rows = {hole: row for hole, _, row in cycles}
        rounds_in_one_cycle = {hole: rounds for hole, rounds, _ in cycles}
        return _dot(chances.by_hole(), self._solve(rows, rounds_in_one_cycle))

    def _cycles_from(self, holes: set[int]) -> Iterator[tuple[int, Fraction, dict[int, Fraction]]]:
        """For each hole: the mean rounds that one cycle lasts, and the chances after it."""
        cycle = self._turns.cycle
        # Elimination fills a band about as wide as the bunny can run in a cycle, or more.
        band = min(len(holes), 2 * len(cycle))
        self._budget.spend(
            len(holes) * (len(cycle) * self._round_cost + band**2 * _ELIMINATION_COST)
        )
        for hole in sorted(holes):
            chances = _Chances({hole: 1}, 1)
            yield hole, sum(self._play(chances, cycle), Fraction()), chances.by_hole()

    def _solve(
        self, rows: dict[int, dict[int, Fraction]], constant: dict[int, Fraction]
    ) -> dict[int, Fraction]:
        """The x with x[i] = constant[i] + sum of rows[i][j] * x[j], where j runs over the rows.

        Gaussian elimination takes each x[i] out of the later rows, and then substitutes backwards.
        """
        rows = {i: {j: row[j] for j in row if j in rows} for i, row in rows.items()}
        order = list(rows)
        for at, i in enumerate(order):
            chance_to_leave = 1 - rows[i].pop(i, Fraction())
            pivot = {j: chance / chance_to_leave for j, chance in rows[i].items()}
            rows[i] = pivot
            constant[i] /= chance_to_leave
            # Arithmetic on long fractions costs about the square of their length.
            cost = _ELIMINATION_COST * (1 + chance_to_leave.denominator.bit_length() / 1000) ** 2
            self._budget.spend(len(order) - at)
            for later in order[at + 1 :]:
                if factor := rows[later].pop(i, None):
                    self._budget.spend(cost * (len(pivot) + 1))
                    constant[later] += factor * constant[i]
                    for j, chance in pivot.items():
                        rows[later][j] = rows[later].get(j, 0) + factor * chance
        solution: dict[int, Fraction] = {}
        for i in reversed(order):
            solution[i] = constant[i] + _dot(rows[i], solution)
        return solution


def _common_multiple(totals: Iterable[int]) -> int:
    """The factor by which to scale the chances up, so that each divides evenly among its moves."""
    multiple = 1
    for total in set(totals):
        multiple = lcm(multiple, total)
        _require_short(multiple)
    return multiple


def _require_short(number: int) -> None:
    if number.bit_length() > MOST_BITS:
        raise LimitReached("the fractions are too long")


def _at_cycle_start(states: Iterable[State]) -> set[int]:
    return {hole for hole, position in states if position == 0}


def _ancestors(states: Iterable[State], sources: dict[State, list[State]]) -> set[State]:
    """These states, and every state from which the bunny can get to one of them."""
    queue = list(states)
    found = set(queue)
    for state in queue:
        for source in sources[state]:
            if source not in found:
                found.add(source)
                queue.append(source)
    return found


def _dot(chances: dict[int, Fraction], values: dict[int, Fraction]) -> Fraction:
    return sum((chances[hole] * values[hole] for hole in chances.keys() & values), Fraction())


def printable(value: Fraction | None) -> Fraction | None:
    """The fraction, unless it is too long to print."""
    too_long = value is not None and max(value.as_integer_ratio()).bit_length() > MOST_BITS
    return None if too_long else value
