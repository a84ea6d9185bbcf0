"""The checker accepts just what the proof format says, worked out here by brute force."""

import random
from itertools import combinations, islice, pairwise, product
from math import ceil, inf

import networkx as nx
import pytest

from strategies.sequence import unroll
from tests.checker.proofs import outcome
from tests.support import BUNNIES, Rules, altered_tree, forged


def failure(game_rules, checks, claim, evidence):
    """The obligation that fails, or None."""
    verdict, _, cause = outcome(forged(game_rules, checks, claim, evidence))
    assert verdict == ("refuted" if cause else "proved")
    return cause


def bound_failure(game_rules, checks, rounds, **bound):
    claim = {"kind": "impossible"} if rounds == inf else {"kind": "at-least", "rounds": rounds}
    return failure(game_rules, checks, claim, {"bound": bound})


def assert_proves_exactly(rounds, obligation, game_rules, checks, **bound):
    assert bound_failure(game_rules, checks, rounds, **bound) is None
    if rounds < inf:
        assert bound_failure(game_rules, checks, max(1, rounds) + 1, **bound) == obligation


def games(chance, how_many, bunnies, most_holes=7):
    for _ in range(how_many):
        size = chance.randint(2, most_holes)
        graph, start = altered_tree(chance, size, most_added=1, share_lost=0.1)
        yield Rules(graph, chance.choice(bunnies), start)


def random_sequence(chance, game_rules, most_rounds, most_checks):
    holes = list(game_rules.graph)
    length = chance.randint(1, most_rounds)
    rounds = [chance.sample(holes, chance.randint(1, most_checks)) for _ in range(length)]
    return rounds, chance.choice([None, chance.randrange(length), chance.randrange(length)])


def subsets(holes):
    return [frozenset(part) for size in range(len(holes) + 1) for part in combinations(holes, size)]


def as_masks(layers):
    return [[f"{sum(1 << hole for hole in holes):x}" for holes in layer] for layer in layers]


def second_side(game_rules):
    return [hole for hole, colour in enumerate(game_rules.game().colours or ()) if colour]


@pytest.mark.parametrize("bunny", BUNNIES)
def test_captures(bunny):
    chance = random.Random(1)
    for game_rules in games(chance, 70, [bunny]):
        sequence, repeat_from = random_sequence(chance, game_rules, 12, 2)
        worst = game_rules.worst_case(sequence, repeat_from)
        claim = {"kind": "captures", "sequence": sequence, "repeat_from": repeat_from}
        for rounds in (worst - 1, worst) if worst else (len(sequence),):
            expected = None if rounds == worst else "capture"
            assert failure(game_rules, 2, claim | {"rounds": rounds}, {}) == expected


@pytest.mark.parametrize("bunny", BUNNIES)
def test_escapes(bunny):
    chance = random.Random(2)
    for game_rules in games(chance, 80, [bunny]):
        sequence, repeat_from = random_sequence(chance, game_rules, 4, 1)
        length = len(sequence) if repeat_from is None else chance.randint(1, 6)
        walk, options = [], set(game_rules.start)
        for checks in islice(unroll(sequence, repeat_from), length):
            walk.append(chance.choice(sorted(options.difference(checks) or options)))
            options = game_rules.moves(walk[-1], checks)
        claim = {"kind": "escapes", "sequence": sequence, "repeat_from": repeat_from}
        rounds = list(islice(unroll(sequence, repeat_from), 40))
        for loop_start in [None] if repeat_from is None else range(length):
            escapes = game_rules.is_escape(list(islice(unroll(walk, loop_start), 40)), rounds)
            evidence = {"walk": walk, "loop_start": loop_start}
            assert (failure(game_rules, 1, claim, evidence) is None) == escapes


@pytest.mark.parametrize(("cycle", "loop"), [(2, 3), (3, 2), (3, 5), (5, 3), (4, 3)])
def test_a_walk_is_followed_until_both_loops_are_in_step(cycle, loop):
    """Loops whose lengths share no factor meet in every way, some only at the very end."""
    game_rules = Rules(nx.complete_graph(3), "stay")
    for repeat_from, loop_start, at in product(range(3), range(3), range(cycle)):
        sequence = [[1 if now == repeat_from + at else 2] for now in range(repeat_from + cycle)]
        claim = {"kind": "escapes", "sequence": sequence, "repeat_from": repeat_from}
        evidence = {"walk": [0] * (loop_start + loop - 1) + [1], "loop_start": loop_start}
        assert failure(game_rules, 1, claim, evidence) == "walk-unchecked"


def test_visits():
    chance = random.Random(3)
    for game_rules in games(chance, 60, ["move", "stay"], 10):
        checks, start = chance.randint(1, 2), game_rules.start
        moves = {hole: game_rules.moves(hole, ()) for hole in game_rules.graph}
        busy = [hole for hole in moves if sum(hole in moves[to] for to in moves[hole]) > checks]
        a = sum(hole in start for hole in busy)
        b = sum(sum(hole in moves[source] for source in start) > checks for hole in busy)
        rounds = max(2 * ceil(a / checks) - 1, 2 * ceil(b / checks))
        assert_proves_exactly(rounds, "visits", game_rules, checks, rule="visits")


def smallest_layers(game_rules, checks):
    """The sets of a breadth-first search, none holding another of its own or an earlier layer."""
    layers, listed, found = [], [], {frozenset(game_rules.start)}
    while found and all(found):
        known = len(listed)
        for holes in sorted(found, key=lambda holes: (len(holes), sorted(holes))):
            listed += [] if any(other <= holes for other in listed) else [holes]
        layers.append(listed[known:])
        found = {game_rules.step(s, c) for s in layers[-1] for c in game_rules.all_rounds(checks)}
    return layers, len(layers) if found else inf


@pytest.mark.parametrize("bunny", BUNNIES)
def test_layers_prove_the_optimum_and_need_every_set(bunny):
    chance = random.Random(4)
    for game_rules in games(chance, 25, [bunny]):
        checks = chance.randint(1, 3 if bunny == "stay" else 2)
        layers, rounds = smallest_layers(game_rules, checks)
        bound = {"rule": "sets"} | ({} if bunny == "flee" else {"side": second_side(game_rules)})
        assert_proves_exactly(
            rounds, "layers-closed", game_rules, checks, layers=as_masks(layers), **bound
        )
        # The sets of the last round need no listing: they are not empty.
        for gone in [holes for layer in layers[1:-1] for holes in layer][:6]:
            rest = as_masks([holes for holes in layer if holes != gone] for layer in layers)
            assert (
                bound_failure(game_rules, checks, rounds, layers=rest, **bound) == "layers-closed"
            )


def rounds_by_weight(game_rules, checks, weights, side):
    """The length of the game that is played on the two sides' weights alone."""
    sides = set(game_rules.graph).difference(side), set(side)

    def weigh(holes):
        return sum(weights[hole] for hole in holes)

    spreads = [[(weigh(s), weigh(game_rules.step(s, ()))) for s in subsets(own)] for own in sides]
    heaviest = [sorted((weights[hole] for hole in own), reverse=True) for own in sides]

    def after(which, weight, taken):
        left = weight - sum(heaviest[which][:taken])
        return min(spread for own, spread in spreads[which] if own >= left)

    states, seen = {tuple(weigh(own.intersection(game_rules.start)) for own in sides)}, set()
    played = 0
    while states and (0, 0) not in states:
        played, seen = played + 1, seen | states
        shares = product(states, range(checks + 1))
        moved = {(after(0, a, j), after(1, b, checks - j)) for (a, b), j in shares}
        states = {pair[::-1] if side else pair for pair in moved} - seen
    return played if states else inf


@pytest.mark.parametrize("with_sides", [False, True])
def test_counting(with_sides):
    chance = random.Random(5)
    for game_rules in games(chance, 50, ["move", "move", "stay"]):
        checks, holes = chance.randint(1, 3), list(game_rules.graph)
        weights = chance.choices(chance.choice([[1], [0, 1, 2], [2, 3]]), k=len(holes))
        side = second_side(game_rules) if with_sides else []
        counting = [{"weights": weights, "order": chance.sample(holes, len(holes))}]
        bound = {"rule": "sets", "layers": [], "side": side, "counting": counting}
        rounds = rounds_by_weight(game_rules, checks, weights, side)
        assert_proves_exactly(rounds, "start-covered", game_rules, checks, **bound)


@pytest.mark.parametrize("seed", range(12))
def test_layers_need_exactly_the_sets_that_counting_leaves_in_doubt(seed):
    chance = random.Random(f"layers and counting {seed}")
    for game_rules in games(chance, 6, ["move"], most_holes=8):
        checks, holes = chance.randint(1, 3), list(game_rules.graph)
        rounds = game_rules.fewest_rounds(checks) or 6
        weights, side = chance.choices([0, 0, 1, 2, 3], k=len(holes)), second_side(game_rules)
        layers = layers_in_doubt(game_rules, checks, rounds, weights, side)
        bound = {"rule": "sets", "side": side, "counting": [{"weights": weights, "order": holes}]}
        assert bound_failure(game_rules, checks, rounds, layers=as_masks(layers), **bound) is None
        for gone in [own for layer in layers[1:] for own in layer]:
            rest = as_masks([own for own in layer if own != gone] for layer in layers)
            cause = bound_failure(game_rules, checks, rounds, layers=rest, **bound)
            assert cause == "layers-closed"


def layers_in_doubt(game_rules, checks, rounds, weights, side):
    """The smallest sets of each round that do not, by their weights alone, need all the rest."""
    layers, listed, found = [], [], {frozenset(game_rules.start)}
    for rounds_left in range(rounds, 1, -1):
        layers.append([])
        for holes in sorted(found, key=lambda holes: (len(holes), sorted(holes))):
            if any(other <= holes for other in listed):
                continue
            from_here = Rules(game_rules.graph, game_rules.bunny, holes)
            if rounds_by_weight(from_here, checks, weights, side) < rounds_left:
                listed.append(holes)
                layers[-1].append(holes)
        found = {game_rules.step(s, c) for s in layers[-1] for c in game_rules.all_rounds(checks)}
    return layers


def failing_chain_obligations(game_rules, chains):
    def is_front(holes, chain):
        return holes.issuperset(chain[: len(holes.intersection(chain))])

    failing = set() if all(is_front(set(game_rules.start), c) for c in chains) else {"chains-start"}
    for chain, other in product(chains, repeat=2):
        for part in subsets(chain):
            spread, least = game_rules.step(part, ()), game_rules.step(chain[: len(part)], ())
            if not is_front(least, other):
                failing.add("chains-fronts")
            if len(spread.intersection(other)) < len(least.intersection(other)):
                failing.add("chains-least")
    return failing


def test_chains():
    chance = random.Random(6)
    for game_rules in games(chance, 150, ["move", "stay"], 5):
        order = chance.sample(list(game_rules.graph), len(game_rules.graph))
        labels = chance.choices(range(3), k=len(order))
        chains = [[hole for hole in order if labels[hole] == label] for label in range(3)]
        compression = {"order": order, "partitions": [[c for c in chains if len(c) > 1]]}
        cause = bound_failure(game_rules, 1, 2, rule="sets", layers=[], compression=compression)
        # With no layers, the start is the next thing to fail.
        assert cause in (failing_chain_obligations(game_rules, chains) or {"start-covered"})


def widened(game_rules, partitions):
    graph = game_rules.graph
    earlier = nx.DiGraph(pair for chains in partitions for c in chains for pair in pairwise(c))
    earlier.add_nodes_from(graph)
    moves = {h: game_rules.step({h, *nx.ancestors(earlier, h)}, ()) for h in graph}
    return Rules(nx.DiGraph(moves), "move", game_rules.start)


@pytest.mark.parametrize(
    ("size", "bunny", "checks", "chains", "weights"),
    [
        (7, "move", 1, [[0, 2, 4, 6], [1, 3, 5]], [2, 2, 1, 2, 0, 2, 1]),
        (5, "stay", 2, [[0, 1, 2, 3, 4]], [2, 1, 2, 2, 1]),
    ],
)
def test_compression_plays_and_counts_on_the_widened_moves(size, bunny, checks, chains, weights):
    line = Rules(nx.path_graph(size), bunny)
    wide, order = widened(line, [chains]), [hole for chain in chains for hole in chain]
    bound = {"rule": "sets", "compression": {"order": order, "partitions": [chains]}}
    layers, rounds = smallest_layers(wide, checks)
    assert rounds == line.fewest_rounds(checks)
    assert_proves_exactly(rounds, "layers-closed", line, checks, layers=as_masks(layers), **bound)
    bound |= {"layers": [], "side": second_side(line)}
    for fields, counted in [
        ({}, line),
        ({"compressed": False}, line),
        ({"compressed": True}, wide),
    ]:
        rounds = rounds_by_weight(counted, checks, weights, bound["side"])
        counting = [{"weights": weights, "order": order, **fields}]
        assert_proves_exactly(rounds, "start-covered", line, checks, counting=counting, **bound)
