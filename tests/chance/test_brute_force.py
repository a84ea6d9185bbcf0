"""`odds` and `optimize` against plain fractions, under every combination of their options."""

from collections import Counter
from fractions import Fraction
from itertools import islice, product
from random import Random

import networkx as nx
import numpy as np
import pytest

from bunnyproof import CheckSequence, Game, InputError, NoGuarantee, Proved, odds, optimize
from strategies.sequence import unroll
from tests.support import Rules
from verifier.chance.optimiser.goals import Goal
from verifier.chance.optimiser.lower_bounds import crowding_bound

# Weights go with no other rule of moving, and overlooking does not go with poison.
MOVING = ["plain", "weights", "no weights", "stay", "flee", "jump"]
OPTIONS = [
    (moving, overlook, has_hidden_states, dead_end)
    for moving, overlook, has_hidden_states, dead_end in product(
        MOVING, [0, Fraction(1, 3)], [False, True], ["stay", "caught"]
    )
    if not (has_hidden_states and moving == "flee")
]
every_combination = pytest.mark.parametrize("options", OPTIONS, ids=str)


class RandomGame:
    """A small game that is drawn at random, with its chances worked out from the definitions."""

    def __init__(self, options, seed, may_have_poison=False):
        moving, self.overlook, has_hidden_states, dead_end = options
        self.random = random = Random(f"{options} {seed}")
        size = random.randint(2, 5 if has_hidden_states else 4)
        self.graph = graph = nx.gnp_random_graph(size, 0.45, random, directed=True)
        graph.add_edge(0, random.randrange(size))
        self.weights = {"weights": True, "no weights": False}.get(moving)
        if self.weights is not None:
            for edge in graph.edges:
                graph.edges[edge]["weight"] = random.choice([1, 2, 7, 0.3, Fraction(1, 3)])
        hole_of = {state: random.choice([None, 0, 1, 2]) for state in graph} | {0: 0}
        self.rules = Rules(
            graph,
            moving if moving in ("stay", "flee") else "move",
            random.choice([None, random.sample(range(size), 2)]),
            jump=(0, 2) if moving == "jump" and seed % 2 else (2,) if moving == "jump" else None,
            poison=random.randint(0, 2) if may_have_poison and not self.overlook else 0,
            hole_of=hole_of if has_hidden_states else None,
            dead_end=dead_end,
        )
        self.checks = random.choice([1, 1, 2])
        rules = self.rules
        self.game = Game(
            graph, self.checks, rules.bunny, rules.start,
            weights=self.weights, overlook=self.overlook, **rules.further,
        )  # fmt: skip
        self.start = dict.fromkeys(rules.start, Fraction(1, len(rules.start)))
        self.rounds = rules.all_rounds(self.checks)

    def weight(self, state, to):
        is_weighed = self.weights and self.graph.has_edge(state, to)
        return Fraction(str(self.graph.edges[state, to]["weight"])) if is_weighed else Fraction(1)

    def step(self, chances, checks, earlier=()):
        moved = Counter()
        for state, chance in chances.items():
            if self.rules.hole(state) in checks:
                chance *= self.overlook
            weights = {to: self.weight(state, to) for to in self.rules.moves(state, checks)}
            for to, weight in weights.items():
                if self.rules.hole(to) not in self.rules.poisoned(checks, earlier):
                    moved[to] += chance * weight / sum(weights.values())
        return +moved

    def survival(self, sequence, rounds):
        chances, played, survival = self.start, [], [Fraction(1)]
        for checks in islice(unroll(sequence.rounds, sequence.repeat_from), rounds):
            chances = self.step(chances, checks, played)
            played.append(checks)
            survival.append(sum(chances.values()))
        return survival + survival[-1:] * (rounds + 1 - len(survival))

    def every_ending(self, rounds):
        """For every sequence of so many rounds: the mean rounds played, and what is left."""
        lines = {(Fraction(0), frozenset(self.start.items()))}
        for _ in range(rounds):
            lines = {
                (
                    played + sum(dict(left).values()),
                    frozenset(self.step(dict(left), checks).items()),
                )
                for played, left in lines
                for checks in self.rounds
            }
        return [(played, dict(left)) for played, left in lines]

    def deadline(self):
        return self.random.randint(1, 4 if len(self.rounds) <= 5 else 3)


@every_combination
def test_odds(options):
    for seed in range(3):
        case = RandomGame(options, seed, may_have_poison=True)
        rounds = case.random.choices(case.rounds, k=case.random.randint(1, 4))
        sequence = CheckSequence(tuple(rounds), case.random.choice([None, 0, len(rounds) - 1]))
        by = case.random.randint(1, 7)
        result = odds(case.game, sequence, by=by, simulate=2000)
        truth = case.survival(sequence, 25)
        assert result.caught_by_exact == 1 - truth[by]
        assert result.survival[:26] == pytest.approx(truth[: len(result.survival)], rel=1e-12)
        assert result.miss_exact <= truth[-1]
        if sequence.repeat_from is None:
            assert result.miss_exact == truth[-1]
        if truth[-1] == 0:
            assert result.mean_exact == sum(truth)
        if case.overlook:
            assert result.rounds is None and result.verdict != "proved"
            assert result.verdict == "unknown" or truth[-1] > 0
        else:
            assert result.rounds == case.rules.worst_case(rounds, sequence.repeat_from)
        assert result.sample.missed / 2000 == pytest.approx(result.miss, abs=0.05)
        if result.mean is not None:
            assert result.sample.mean == pytest.approx(result.mean, abs=result.stdev / 9 + 1e-9)


@pytest.mark.parametrize("options", [each for each in OPTIONS if not each[2]], ids=str)
def test_argmax_follows_the_true_chances(options):
    case = RandomGame(options, 0)
    result = odds(case.game, "argmax", by=6)
    chances = case.start
    for checks in islice(result.sequence, 6):
        likeliest = sorted(chances.values())[-case.checks :]
        assert sum(chances.get(hole, 0) for hole in checks) == sum(likeliest)
        chances = case.step(chances, checks)
    assert result.caught_by == pytest.approx(1 - sum(chances.values()), abs=1e-12)


@every_combination
def test_the_highest_chance(options):
    for seed in range(3):
        case = RandomGame(options, seed)
        by = case.deadline()
        best = 1 - min(sum(left.values()) for _, left in case.every_ending(by))
        result = optimize(case.game, by=by)
        assert isinstance(result, Proved) and len(result.sequence) <= by
        assert result.chance_exact == best == 1 - case.survival(result.sequence, by)[-1]
        assert best <= result.upper_bound < best + 1e-9
        assert crowding_bound(Goal.highest_chance(case.game, by)) <= 1 - best
        assert not case.overlook or result.rounds is None


@every_combination
def test_the_lowest_mean_with_a_guarantee(options):
    for seed in range(4):
        case = RandomGame(options, seed)
        within = case.deadline()
        if case.overlook and case.game.rules.traps:
            with pytest.raises(InputError, match="no guarantee is claimed"):
                optimize(case.game, within=within)
            continue
        means = [played for played, left in case.every_ending(within) if not left]
        result = optimize(case.game, within=within)
        if means:
            assert isinstance(result, Proved) and result.rounds <= within
            assert result.lower_bound <= result.odds.mean_exact == min(means)
        else:
            assert isinstance(result, NoGuarantee)


@every_combination
def test_with_no_deadline_the_result_lies_between_the_plain_bounds(options):
    case = RandomGame(options, 0)
    result = optimize(case.game, time_limit=0.5)
    endings = case.every_ending(3)
    truth = case.survival(result.sequence, 3)
    assert result.lower_bound <= result.cost
    if result.goal == "mean":
        assert result.miss == 0
        assert min(played for played, _ in endings) <= sum(truth[:3]) <= result.mean + 1e-9
        assert all(result.mean <= played + 1e-6 for played, left in endings if not left)
    else:
        assert result.miss <= min(sum(left.values()) for _, left in endings) + 1e-9


@pytest.mark.parametrize("overlook", [0, 0.2])
@pytest.mark.parametrize("seed", range(3))
def test_deadlines_that_lie_beyond_what_the_bounds_play_out(seed, overlook):
    """All 7 ** 7 sequences at once, in floating point. The bounds are exact for only 4 rounds."""
    random = Random(seed)
    graph = nx.random_labeled_tree(7, seed=seed).to_directed()
    for edge in graph.edges:
        graph.edges[edge]["weight"] = random.randint(1, 4)
    moves = nx.to_numpy_array(graph, nodelist=range(7))
    moves /= moves.sum(axis=1, keepdims=True)
    kept_by_each_check = 1 - (1 - overlook) * np.eye(7)
    chances, means = np.full((1, 7), 1 / 7), np.zeros(1)
    for _ in range(7):
        means = np.repeat(means + chances.sum(axis=1), 7)
        chances = (chances[:, None] * kept_by_each_check).reshape(-1, 7) @ moves
    misses = chances.sum(axis=1)
    game = Game(graph, weights=True, overlook=overlook)
    result = optimize(game, by=7)
    assert isinstance(result, Proved) and result.miss == pytest.approx(misses.min(), rel=1e-9)
    assert optimize(game, by=7, time_limit=0.02).lower_bound <= misses.min()
    guaranteed = optimize(game, within=7)
    if misses.min() == 0:
        assert guaranteed.mean == pytest.approx(means[misses == 0].min(), rel=1e-9)
    else:
        assert isinstance(guaranteed, NoGuarantee)
