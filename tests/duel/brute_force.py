"""The duel written out in full, from its definition. Only tiny games fit."""

import random
from fractions import Fraction
from itertools import combinations, product

import highspy
import networkx as nx

from tests.support import Rules, altered_tree


def tiny_games(count, most_states=4):
    """Games with their checks a round, under each of the rules that the duel takes."""
    chance = random.Random(27)
    for _ in range(count):
        size = chance.randint(2, most_states)
        graph, start = altered_tree(chance, size, most_added=2, share_lost=0.1)
        further = chance.choice(
            [{}, {}, {"jump": (1, 2)}, {"stay_at": (0,)}, {"hole_of": {s: s % 3 for s in graph}}]
        )
        bunny = chance.choice(["move", "move", "stay"])
        yield Rules(graph, bunny, start, **further), chance.choice([1, 1, 1, 2])


def line(holes):
    return Rules(nx.path_graph(range(1, holes + 1)))


def all_walks(rules, length):
    walks = [(state,) for state in rules.start]
    for _ in range(length - 1):
        walks = [(*walk, to) for walk in walks for to in rules.moves(walk[-1], ())]
    return walks


def all_sequences(rules, checks, length):
    return list(product(combinations(rules.holes, min(checks, len(rules.holes))), repeat=length))


def capture(rules, sequence, walk):
    """The round in which the sequence meets the walk, or None."""
    pairs = enumerate(zip(sequence, walk, strict=False), start=1)
    return next((number for number, (checks, state) in pairs if rules.hole(state) in checks), None)


def value(rules, checks, length, score):
    """The value of the game of so many rounds, in which the bunny gets `score(capture)`."""
    sequences = all_sequences(rules, checks, length)
    program = highspy.Highs()
    program.silent()
    chances, most = program.addVariables(len(sequences)), program.addVariable()
    program.addConstr(chances.sum() == 1)
    for walk in all_walks(rules, length):
        scores = [score(capture(rules, sequence, walk)) for sequence in sequences]
        program.addConstr((chances * scores).sum() <= most)
    program.minimize(most)
    return program.getObjectiveValue()


def free_after_each_round(rules, mix, walk):
    """The chance of being free after 0, 1, 2, ... rounds, if the mix is drawn again and again."""
    length = max(len(sequence) for _, sequence in mix)
    free = [Fraction(1)]
    for first in range(0, len(walk), length):
        leg, before = walk[first : first + length], free[-1]
        for rounds in range(1, len(leg) + 1):
            missed = (chance for chance, own in mix if not capture(rules, own, leg[:rounds]))
            free.append(before * sum(missed))
    return free
