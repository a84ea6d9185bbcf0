"""Small boards: solve the game between a few sequences and walks, add good replies, and repeat.

Play is cut off after some rounds, and a bunny that is still free then scores `if_free` more. For
the mean there are two such games. The bunny's mix comes from one in which a free bunny is caught
at once, and the hunter's from one in which it lasts as long as the hunter can guarantee. Each game
is solved only as closely as the present bounds deserve, and is then made longer.
"""

from collections.abc import Iterator
from math import comb
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from verifier.mixes.arena import Arena, WalkMix
from verifier.mixes.beam import Plans, cheapest
from verifier.mixes.bounds import Bounds
from verifier.mixes.hunter_reply import MOST_WEIGHT, WalkHunt
from verifier.mixes.matrix_game import Flags, Floats, solve_game, whole_weights
from verifier.mixes.symmetries import Symmetry
from verifier.model.budget import Budget

Side = Literal["hunter", "bunny"]

_MOST_STATES = 40
_MOST_CHOICES_OF_A_ROUND = 300
_MOST_ROUNDS = 48
_REPLIES_AT_ONCE = 64
# A game with few scores is solved exactly. One with many grows by only a round at a time.
_FEW_SCORES, _MANY_SCORES = 10_000, 200_000
# A plan is dropped once it has been in no solution so many times.
_IDLE_AS_A_CHOICE, _IDLE_AS_A_REPLY = 2, 5
_CARE_FOR_THE_OTHER_SIDE = 0.2
_NARROWEST_BEAM = 256
_WIDEST_BUNNY_BEAM = 4096
# The positions that one round of a search may lead to. They bound the checker's work too.
_MOST_POSITIONS_A_ROUND = 60_000
# A game is solved to within this share of the gap between the bounds.
_SHARE_OF_GAP = 0.125
_WORK_BEFORE_AN_OFFER = 3_000_000
# The listed plans are always weighed at least this closely, or good ones would seem idle.
_COARSEST = 0.02
_NOISE = 1e-7


def suits(arena: Arena) -> bool:
    choices = comb(arena.hole_count, arena.checks)
    return arena.state_count <= _MOST_STATES and choices <= _MOST_CHOICES_OF_A_ROUND


class Pool:
    """One side's listed plans. Each stands for all of its images, with equal chances."""

    def __init__(self, images: Plans, length: int) -> None:
        # images[symmetry, entry of a plan]
        self.images = images
        self.plans: Plans = np.zeros((0, length), dtype=np.intp)
        # For each plan, the number of solutions since it was last in one.
        self.idle = np.zeros(0, dtype=int)

    def add(self, plans: Plans, most: int) -> Plans:
        """List the first so many of these that are new, and return those."""
        known = set(map(tuple, self.plans.tolist()))
        new: list[list[int]] = []
        for plan in plans:
            least_image = min(self.images[:, plan].tolist())
            if tuple(least_image) not in known:
                known.add(tuple(least_image))
                new.append(least_image)
            if len(new) == most:
                break
        added = np.array(new, dtype=np.intp).reshape(-1, self.plans.shape[1])
        self.plans = np.vstack([self.plans, added])
        self.idle = np.pad(self.idle, (0, len(added)))
        return added

    def drop_idle(self, chances: Floats, most_idle: int) -> Flags:
        """Drop the plans that have long been of no use, and tell which are kept."""
        self.idle = np.where(chances > 0, 0, self.idle + 1)
        kept = self.idle <= most_idle
        self.plans, self.idle = self.plans[kept], self.idle[kept]
        return kept

    def mix(self, chances: Floats) -> tuple[Plans, NDArray[np.int64]]:
        """Every image of the plans that have a chance, and their whole weights."""
        weights = whole_weights(chances, MOST_WEIGHT // (2 * len(self.images)))
        images = self.images[:, self.plans[weights > 0]].reshape(-1, self.plans.shape[1])
        plans, places = np.unique(images, axis=0, return_inverse=True)
        merged = np.bincount(places.ravel(), np.tile(weights[weights > 0], len(self.images)))
        return plans, merged.astype(np.int64)


class DoubleOracle:
    """Improves one side's mix. With a deadline, the game that reaches it serves both sides."""

    def __init__(self, bounds: Bounds, group: list[Symmetry], side: Side, budget: Budget) -> None:
        self.arena = arena = bounds.arena
        self.bounds = bounds
        self.side = side
        self.budget = budget
        self.random = np.random.default_rng(0)
        self.widest_beam = _MOST_POSITIONS_A_ROUND // len(arena.all_rounds)
        self.hunter_beam = min(_NARROWEST_BEAM, self.widest_beam)
        self.bunny_beam = 2 * _NARROWEST_BEAM
        self.arcs = np.array([(state, to) for state, own in enumerate(arena.moves) for to in own])
        # round_misses[round, state]
        self.round_misses: Flags = np.array(
            [[hole not in checks for hole in arena.hole_of] for checks in arena.all_rounds]
        )

        index = {checks: at for at, checks in enumerate(arena.all_rounds)}
        round_images = [[index[each.of_round(checks)] for checks in index] for each in group]
        self.sequences = Pool(np.array(round_images), 1)
        self.walks = Pool(np.array([each.states for each in group]), 1)
        self.sequences.add(np.arange(len(index))[:, None], _REPLIES_AT_ONCE)
        self.walks.add(np.array(arena.start)[:, None], _REPLIES_AT_ONCE)
        # scores[walk, sequence]
        self.scores: Floats = np.zeros((0, 0))
        self.length = 1
        self.if_free = 1.0

    def steps(self) -> Iterator[None]:
        arena = self.arena
        longest = min(arena.by or _MOST_ROUNDS, _MOST_ROUNDS)
        length = 1 + arena.hole_count // (2 * arena.checks)
        fruitless_games = 0
        while fruitless_games < arena.hole_count:
            self._begin_game(min(length, longest))
            before = self.bounds.gap
            yield from self._solve_game()
            fruitless_games = fruitless_games + 1 if self.bounds.gap == before else 0
            length += 2 if length >= 8 and self.scores.size < _MANY_SCORES else 1

    def _begin_game(self, length: int) -> None:
        """Make the game longer, and let each listed plan go on at random."""
        arena = self.arena
        if length == self.length and self.scores.size > 0:
            return
        if arena.by is None and self.side == "hunter":
            # If the bunny may be anywhere, the hunter draws afresh, and otherwise guesses.
            afterwards = self.bounds.upper if arena.starts_anywhere else 1 / arena.guess_finds
            self.if_free = float(afterwards)
        sequences, walks = self.sequences.plans, self.walks.plans
        for _ in range(length - self.length):
            rounds = self.random.integers(len(arena.all_rounds), size=len(sequences))
            options = [arena.moves[state] for state in walks[:, -1]]
            states = [own[self.random.integers(len(own))] for own in options]
            sequences = np.column_stack([sequences, rounds])
            walks = np.column_stack([walks, states])
        self.length = length
        self.sequences = Pool(self.sequences.images, length)
        self.walks = Pool(self.walks.images, length)
        self.scores = np.zeros((0, 0))
        self._add(sequences, walks, most=len(sequences) + len(walks))

    def _solve_game(self) -> Iterator[None]:
        """Add replies until the two mixes secure nearly the same score in this game."""
        spent, next_offer = 0.0, float(_WORK_BEFORE_AN_OFFER)
        spread = float(self.bounds.gap)
        while True:
            began = self.budget.work
            tolerance = self._tolerance()
            solution = solve_game(self.scores, min(tolerance / 2, _COARSEST), self.budget)
            hunter, bunny = self.sequences.mix(solution.columns), self.walks.mix(solution.rows)
            hunt = WalkHunt(self.arena, *bunny, self.if_free, self.budget)
            crowding = spread / 4
            sequences, scores, _ = hunt.search(self.hunter_beam, solution.value - _NOISE, crowding)
            walks, walk_scores = self._good_walks(*hunter, solution.value, crowding)
            lowest = float(scores.min(initial=solution.lowest))
            highest = float(walk_scores.max(initial=solution.highest))
            # The other side's mix is only a means, so its flaws count for less.
            of_hunter, of_bunny = highest - solution.value, solution.value - lowest
            spread = of_hunter * self._care_for("hunter") + of_bunny * self._care_for("bunny")
            was_small = self.scores.size <= _FEW_SCORES
            if not was_small:
                kept_walks = self.walks.drop_idle(solution.rows, self._most_idle("bunny"))
                kept_sequences = self.sequences.drop_idle(
                    solution.columns, self._most_idle("hunter")
                )
                self.scores = self.scores[np.ix_(kept_walks, kept_sequences)]
            best = cheapest(scores, sequences, _REPLIES_AT_ONCE, crowding)
            found_more = self._add(sequences[best], walks, _REPLIES_AT_ONCE)

            # A small game is cheap enough to be solved exactly, which often gives an exact value.
            is_solved = not found_more or (spread < tolerance and not was_small)
            # The time may run out before the game is solved, so its mixes are offered on the way.
            if is_solved or spent > next_offer:
                next_offer = 2 * spent + _WORK_BEFORE_AN_OFFER
                if self._serves("hunter"):
                    is_solved &= self._offer_sequences(*hunter, highest + tolerance / 2)
                if self._serves("bunny"):
                    is_solved &= self._offer_walks(*bunny, hunt, lowest, tolerance / 2)
            spent += self.budget.work - began
            yield
            # Better bounds may have made it worth solving this game more closely.
            if is_solved and (spread < self._tolerance() or not found_more):
                return

    def _serves(self, side: Side) -> bool:
        return side == self.side or self.length == self.arena.by

    def _care_for(self, side: Side) -> float:
        return 1 if self._serves(side) else _CARE_FOR_THE_OTHER_SIDE

    def _most_idle(self, side: Side) -> int:
        """A mix has to hold against all of the other side's plans, so those are kept for longer."""
        other: Side = "hunter" if side == "bunny" else "bunny"
        return _IDLE_AS_A_REPLY if self._serves(other) else _IDLE_AS_A_CHOICE

    def _tolerance(self) -> float:
        return max(_NOISE, _SHARE_OF_GAP * float(self.bounds.gap))

    def _offer_sequences(self, plans: Plans, weights: NDArray[np.int64], expected: float) -> bool:
        """Offer the mix. Tell whether the bunny's beam was wide enough to rate it."""
        all_rounds = self.arena.all_rounds
        sequences = [tuple(all_rounds[index] for index in plan) for plan in plans.tolist()]
        self.bounds.offer_sequences(
            dict(zip(sequences, weights.tolist(), strict=True)), self.budget
        )
        if self.arena.by is not None or self.bounds.upper <= expected:
            return True
        narrower = self.bunny_beam
        self.bunny_beam = min(2 * narrower, _WIDEST_BUNNY_BEAM)
        walks, scores = self._good_walks(plans, weights, expected, 0)
        if len(scores) == 0:
            self.bunny_beam = narrower
        return not self._add(plans[:0], walks, _REPLIES_AT_ONCE)

    def _offer_walks(
        self, plans: Plans, weights: NDArray[np.int64], hunt: WalkHunt, lowest: float, slack: float
    ) -> bool:
        """Offer the mix. Tell whether the hunter's beam was wide enough to rate it."""
        sequences, scores, proved = hunt.search(self.widest_beam, lowest + _NOISE)
        mix = dict(zip(map(tuple, plans.tolist()), weights.tolist(), strict=True))
        self.bounds.offer(WalkMix(mix, proved))
        if scores.min(initial=lowest) >= lowest - slack or self.hunter_beam == self.widest_beam:
            return True
        self.hunter_beam = min(2 * self.hunter_beam, self.widest_beam)
        missed = cheapest(scores, sequences, 4 * _REPLIES_AT_ONCE, slack)
        self._add(sequences[missed], plans[:0], len(missed))
        return False

    def _good_walks(
        self, sequences: Plans, weights: NDArray[np.int64], above: float, crowding: float
    ) -> tuple[Plans, Floats]:
        """A beam search for walks that score more than `above` against this mix."""
        chances = (weights / weights.sum()).astype(np.float32)
        walks = np.array(self.arena.start)[:, None]
        free = np.ones((len(walks), len(chances)), dtype=bool)
        lasts = np.ones(len(walks))
        for played in range(self.length):
            if played > 0:
                parents, arcs = np.nonzero(walks[:, -1:] == self.arcs[:, 0])
                walks = np.column_stack([walks[parents], self.arcs[arcs, 1]])
                free, lasts = free[parents], lasts[parents]
            self.budget.spend(100 + free.size / 800)
            free &= self.round_misses[sequences[:, played]].T[walks[:, -1]]
            chance_free = free.astype(np.float32) @ chances
            scores = self.arena.per_round * lasts + chance_free * self._worth_of_freedom(played)
            kept = cheapest(-scores, walks, self.bunny_beam, crowding)
            walks, free, scores = walks[kept], free[kept], scores[kept]
            lasts = (lasts + chance_free)[kept]
        is_good = scores > above + 10 * _NOISE
        return walks[is_good], scores[is_good]

    def _worth_of_freedom(self, played: int) -> float:
        """An estimate of what a bunny that is free after this round adds to its score."""
        stays_free = 1 - 1 / max(1, float(self.bounds.lower))
        worth = self.if_free
        if self.arena.by is None:
            for _ in range(played + 1, self.length):
                worth = 1 + stays_free * worth
        return worth

    def _add(self, sequences: Plans, walks: Plans, most: int) -> bool:
        """List so many new plans for each side. Tell whether there were any."""
        new_sequences = self.sequences.add(sequences, most)
        self.scores = np.hstack([self.scores, self._scores(new_sequences, self.walks.plans)])
        new_walks = self.walks.add(walks, most)
        self.scores = np.vstack([self.scores, self._scores(self.sequences.plans, new_walks)])
        return len(new_sequences) + len(new_walks) > 0

    def _scores(self, sequences: Plans, walks: Plans) -> Floats:
        """scores[walk, sequence], averaged over the images of the walk."""
        total = np.zeros((len(walks), len(sequences)))
        misses = self.round_misses[sequences].transpose(1, 2, 0).copy()
        for images in self.walks.images[:, walks]:
            self.budget.spend(self.length * (5 + total.size / 2000))
            free = np.ones(total.shape, dtype=bool)
            lasts = np.zeros(total.shape, dtype=np.uint8)
            for played in range(self.length):
                lasts += free
                free &= misses[played, images[:, played]]
            total += self.arena.per_round * lasts + self.if_free * free
        return total / len(self.walks.images)
