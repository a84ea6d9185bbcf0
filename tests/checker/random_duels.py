"""Proofs of duels between random mixes. Their bounds come from trying every reply."""

from fractions import Fraction
from itertools import combinations, product

import networkx as nx

from tests.checker import duels
from tests.support import Rules


def duel(game, least, most, *evidence, **claim):
    bounds = list(least.as_integer_ratio()), list(most.as_integer_ratio())
    return duels.duel(game, *bounds, *evidence, **claim)


def hunter(then, *sequences):
    return {"then": then, "sequences": list(sequences)}


def walks(*weighted):
    return {"rule": "walks", "walks": list(weighted)}


def random_game(chance):
    size = chance.randint(2, 4)
    graph = nx.gnp_random_graph(size, 0.5, seed=chance.randrange(10**6), directed=True)
    start = chance.sample(range(size), chance.randint(1, size))
    hole_of = chance.choice([None, {state: state % 3 for state in graph}])
    return Rules(graph, chance.choice(["move", "move", "stay"]), start, hole_of=hole_of)


def all_walks(game, firsts, length):
    found = [[state] for state in firsts]
    for _ in range(length - 1):
        found = [[*walk, state] for walk in found for state in sorted(game.moves(walk[-1], ()))]
    return found


def chances_free(game, meetings):
    """The chance of being free after 0, 1, 2, ... rounds, given (weight, sequence, walk)."""
    whole = sum(weight for weight, _, _ in meetings)
    chances = [Fraction(1)]
    for t in range(len(meetings[0][1])):
        meetings = [met for met in meetings if game.hole(met[2][t]) not in met[1][t]]
        chances.append(Fraction(sum(weight for weight, _, _ in meetings), whole))
    return chances


def hunters_bound(game, checks, then, sequences, by):
    """What the mix guarantees, or None if its mean is infinite."""
    length, holes = len(sequences[0][1]), len(game.holes)
    firsts = game.start if then == "guess" else game.graph
    replies = [
        chances_free(game, [(weight, sequence, walk) for weight, sequence in sequences])
        for walk in all_walks(game, firsts, length)
    ]
    most_free, hit = max(free[-1] for free in replies), Fraction(min(checks, holes), holes)
    if by and then == "guess":
        return 1 - most_free * (1 - hit) ** (by - length)
    if by:
        return 1 - most_free ** (by // length)
    if then == "guess":
        return max(sum(free[:-1]) + free[-1] / hit for free in replies)
    return max(sum(free[:-1]) / (1 - free[-1]) for free in replies) if most_free < 1 else None


def bunnys_bound(game, checks, weighted, by):
    rounds = list(combinations(game.holes, min(checks, len(game.holes))))
    replies = [
        chances_free(game, [(weight, sequence, walk) for weight, walk in weighted])
        for sequence in product(rounds, repeat=len(weighted[0][1]))
    ]
    return 1 - min(free[-1] for free in replies) if by else min(map(sum, replies))


def random_duel(chance):
    """A proof with the best bounds that its two random mixes allow."""
    game, checks = random_game(chance), chance.choice([1, 1, 2])
    by, then = chance.choice([None, None, 1, 3, 4]), chance.choice(["again", "guess"])
    length = chance.randint(1, by or 4)
    rounds = [[], *map(list, combinations(game.holes, checks))]
    count = chance.randint(1, 9)
    sequences = [[chance.randint(1, 5), chance.choices(rounds, k=length)] for _ in range(count)]
    legal = all_walks(game, game.start, by or length)
    weighted = [[chance.randint(1, 5), walk] for walk in chance.choices(legal, k=8)]
    hunters = hunters_bound(game, checks, then, sequences, by)
    if hunters is None:
        return random_duel(chance)
    bunnys = bunnys_bound(game, checks, weighted, by)
    evidence = hunter(then, *sequences), walks(*weighted)
    if by:
        return duel(game, hunters, bunnys, *evidence, checks, by=by)
    return duel(game, bunnys, hunters, *evidence, checks)
