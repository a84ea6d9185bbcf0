"""The counting bound: the game played on the weights of sets alone.

Give each hole a weight. When the bunnies move, a set of a given weight spreads to at least some
other weight, and each check takes away at most the weight of one hole. The rounds that it takes to
bring the weight down to 0 under those two rules are a lower bound for the true game.

Weighing each hole 1 suits grids. Weighing a hole by its number of moves is exact on lines, since
that discounts the ends, where a set can stop growing for a round.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from verifier.model.budget import Budget
from verifier.search.orders import in_order, targets_ahead
from verifier.search.space import gather, mask
from verifier.search.turns import StepsTo, finish

# More rounds than any sequence has.
NEVER = 2**30
# A table with more entries than this is worth loading NumPy for.
_MOST_ENTRIES_IN_LISTS = 500_000
_WORK_PER_TABLE = 8
_ENTRIES_PER_UNIT_OF_WORK = 16


class Scale:
    """Weighs sets of holes."""

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights = list(weights)
        # Each weight, with the mask of the holes that have it.
        self._holes_by_weight = [
            (weight, mask(hole for hole, own in enumerate(weights) if own == weight))
            for weight in set(weights)
        ]

    def __call__(self, holes: int) -> int:
        total = 0
        for weight, of_that_weight in self._holes_by_weight:
            total += weight * (holes & of_that_weight).bit_count()
        return total


@dataclass(frozen=True)
class Profile:
    """How sets spread on a board, by their weights. It does not depend on the number of checks."""

    scale: Scale
    # The order in which `measure_spread` took the holes. The checker repeats that work.
    order: list[int]
    sides: tuple[int, int]
    # Whether it was measured with the moves of a compression, and so holds for pushed sets only.
    compressed: bool
    # For each side and each weight w, the least weight that a set of at least w spreads to.
    spread: list[list[int]] = field(repr=False)


def measure_spread(
    scale: Scale, order: list[int], side: int, moves: Sequence[int], budget: Budget
) -> list[int]:
    """For each weight w, the least weight that a set of at least w on this side spreads to."""
    return finish(least_spreads(scale, in_order(order, side), moves, budget))


def least_spreads(
    scale: Scale, holes: list[int], moves: Sequence[int], budget: Budget
) -> StepsTo[list[int]]:
    """For each weight w, the least weight that some of these holes, of weight at least w, reach.

    This is dynamic programming: each hole in turn is either put into the set or left out. All that
    matters of the earlier choices is which targets of the later holes they cover already. For each
    mask of those targets there is a *table*: the least spread for each exact weight.

    A table is one integer, with a *field* of bits for each weight. So a few operations on integers
    add to all its entries, or take the lesser of each pair of entries.
    """
    # This marks a weight that no choice has. It stays above any true spread as it is added to.
    impossible = scale(gather(moves, mask(holes))) + 1
    # The top bit of a field is spare.
    top_bit = (2 * impossible).bit_length()
    field_bits = top_bit + 1
    fields = 1
    # It has 1 in each field.
    ones = 1
    tables = {0: 0}
    for hole, later in zip(holes, targets_ahead(holes, moves), strict=True):
        weight, targets = scale.weights[hole], moves[hole]
        new_ones = sum(1 << (field_bits * place) for place in range(weight))
        low_padding = impossible * new_ones
        high_padding = low_padding << (field_bits * fields)
        ones |= new_ones << (field_bits * fields)
        fields += weight
        top_bits = ones << top_bit
        grown: dict[int, int] = {}
        for covered, table in tables.items():
            gain = scale(targets & ~covered)
            with_hole = (table << (field_bits * weight) | low_padding) + gain * ones
            without_hole = table | high_padding
            for key, new in (
                (covered & later, without_hole),
                ((covered | targets) & later, with_hole),
            ):
                old = grown.get(key)
                if old is not None:
                    # A field keeps its top bit in this subtraction if its old entry is no larger.
                    old_is_less = ((new | top_bits) - old) & top_bits
                    new ^= (new ^ old) & (old_is_less - (old_is_less >> top_bit))
                grown[key] = new
        budget.spend(work_for_tables(len(tables), fields))
        tables = grown
        yield
    digits = format(tables[0], f"0{field_bits * fields}b")
    heaviest_first = [
        int(digits[at : at + field_bits], 2) for at in range(0, len(digits), field_bits)
    ]
    # From "exactly this weight" to "at least this weight".
    return list(accumulate(heaviest_first, min))[::-1]


def work_for_tables(tables: int, entries_each: int) -> int:
    """The work of so many tables. The checkers repeat it, and are slower on long ones."""
    return tables * (_WORK_PER_TABLE + entries_each // _ENTRIES_PER_UNIT_OF_WORK)


def is_never_cleared(profile: Profile, checks: int, reachable: int) -> bool:
    """Whether the game on weights is lost from this set. This is far cheaper than a `Counting`.

    It is lost if one side's bunnies survive, even when they get all the checks.
    """
    sides = [side for side in profile.sides if side]
    after = [_weights_after_a_round(profile, side, checks)[checks] for side in range(len(sides))]
    for side, holes in enumerate(sides):
        weight = profile.scale(reachable & holes)
        seen = set()
        while weight > 0:
            if (side, weight) in seen:
                return True
            seen.add((side, weight))
            weight = after[side][weight]
            side = (side + 1) % len(sides)
    return False


class Counting:
    """`rounds[a][b]` rounds are needed when the two sides weigh a and b."""

    def __init__(self, profile: Profile, checks: int, budget: Budget) -> None:
        self.profile = profile
        self.rounds = _play(profile, checks, budget)

    def needed(self, reachable: int) -> int:
        """A lower bound on the rounds that clear the set."""
        scale = self.profile.scale
        first, second = self.profile.sides
        return int(self.rounds[scale(reachable & first)][scale(reachable & second)])


def _play(profile: Profile, checks: int, budget: Budget) -> Sequence[Sequence[int]]:
    """The table of `Counting.rounds`."""
    after_first = _weights_after_a_round(profile, 0, checks)
    after_second = _weights_after_a_round(profile, 1, checks)
    if not profile.sides[1]:
        return _play_one_side(after_first[checks])
    height, width = map(len, profile.spread)
    if height * width > _MOST_ENTRIES_IN_LISTS:
        from verifier.search.counting_arrays import play_on_arrays

        table: Sequence[Sequence[int]] = play_on_arrays(after_first, after_second, budget)
        return table
    # Row a has an entry for each weight b such that the pair (a, b) is won in the rounds played so
    # far. A lighter pair is never harder to win, so a row only grows at its end.
    rounds: list[list[int]] = [[] for _ in range(height)]
    rounds[0].append(0)
    for played in range(1, NEVER):
        budget.spend(height * (checks + 1) * 3)
        ends = list(map(len, rounds))
        for weight, row in enumerate(rounds):
            # Each way to share the checks. The bunnies change sides as they move, so what is left
            # of the second side picks the row, and what is left of the first picks the column.
            for first, second in zip(after_first, reversed(after_second), strict=True):
                while len(row) < width and first[weight] < ends[second[len(row)]]:
                    row.append(played)
        if ends == list(map(len, rounds)):
            break
    return [row + [NEVER] * (width - len(row)) for row in rounds]


def _weights_after_a_round(profile: Profile, side: int, checks: int) -> list[list[int]]:
    """Entry [j][w] is the least weight that j checks and a move leave of weight w on this side."""
    spread = profile.spread[side]
    holes = in_order(profile.order, profile.sides[side])
    heaviest = sorted((profile.scale.weights[hole] for hole in holes), reverse=True)[:checks]
    # Further checks than the side has holes take nothing away.
    heaviest += [0] * (checks - len(heaviest))
    # Checks that take away a weight of t shift the table by t: what was w spreads as w - t does.
    return [([0] * taken + spread)[: len(spread)] for taken in accumulate(heaviest, initial=0)]


def _play_one_side(after: list[int]) -> list[list[int]]:
    """The table for a board without sides, where `after[w]` is what a round leaves of weight w."""
    rounds = [0]
    for weight in range(1, len(after)):
        gains_ground = after[weight] < weight
        rounds.append(min(NEVER, 1 + rounds[after[weight]]) if gains_ground else NEVER)
    return [[needed] for needed in rounds]


def rounds_needed(countings: Sequence[Counting], reachable: int) -> int:
    """The best lower bound that any of the countings gives on the rounds that clear the set."""
    needed = 1 if reachable else 0
    for counting in countings:
        needed = max(needed, counting.needed(reachable))
    return needed
