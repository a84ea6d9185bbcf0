"""Small proofs about the duel: true ones, a forgery for each obligation, and no proofs."""

import networkx as nx

from tests.support import Rules, forged

TWO, FOUR = Rules(nx.path_graph(2)), Rules(nx.path_graph(4))


def duel(game, at_least, at_most, hunter, bunny, checks=1, **claim):
    claim = {"kind": "duel", "at_least": at_least, "at_most": at_most, **claim}
    proof = forged(game, checks, claim, {"hunter": hunter, "bunny": bunny})
    return proof | {"format": "bunny-proof/3"}


def drawn(then, *sequences):
    """Equally likely sequences of one check a round."""
    return {"then": then, "sequences": [[1, [[hole] for hole in own]] for own in sequences]}


def walking(*walks):
    return {"rule": "walks", "walks": [[1, walk] for walk in walks]}


def in_pairs(**changes):
    pattern = {
        "hops": [[1]],
        "copies": [[[hole], [hole ^ 1]] for hole in range(4)],
        "left": [1],
        "layers": [[[[1], [[[0, 1]]]]]],
    }
    return {"rule": "patches", "patterns": [pattern | changes]}


TWICE, TO_AND_FRO = drawn("guess", [0, 0], [1, 1]), walking([0, 1], [1, 0])
AGAIN, GUESS = drawn("again", [0], [1], [2], [3]), drawn("guess", [0], [1], [2], [3])
PAIRS = walking([0, 1], [1, 0], [2, 3], [3, 2])
ONLY_AT_0 = Rules(nx.path_graph(2), start=[0])


def on_two(at_least=(3, 2), at_most=(3, 2), hunter=TWICE, bunny=TO_AND_FRO, game=TWO, **claim):
    return duel(game, list(at_least), list(at_most), hunter, bunny, **claim)


def patched(at_least=(5, 2), game=FOUR, checks=1, **changes):
    return duel(game, list(at_least), [4, 1], AGAIN, in_pairs(**changes), checks)


TRUE = [
    on_two(),
    on_two([1, 1], [1, 1], drawn("guess", [0]), walking([0]), ONLY_AT_0),
    patched(),
    duel(FOUR, [7, 16], [1, 2], AGAIN, in_pairs(), by=2),
    duel(FOUR, [7, 16], [1, 2], GUESS, PAIRS, by=2),
]

FALSE = [
    ("checks-a-round", on_two(hunter={"then": "guess", "sequences": [[1, [[0, 1]]]]})),
    ("bunny-reply", on_two(at_most=[149, 100])),
    ("bunny-reply", duel(FOUR, [1, 1], [399, 100], AGAIN, PAIRS)),
    ("bunny-reply", duel(FOUR, [1, 1], [399, 100], GUESS, PAIRS)),
    ("bunny-reply", duel(FOUR, [44, 100], [1, 2], AGAIN, PAIRS, by=2)),
    ("bunny-reply", duel(FOUR, [44, 100], [1, 2], GUESS, PAIRS, by=2)),
    # A fresh draw has to cope with a bunny that is not in the start.
    ("bunny-reply", on_two([1, 1], [9, 1], drawn("again", [0]), walking([0]), ONLY_AT_0)),
    ("walk-legal", on_two(bunny=walking([0, 0], [1, 1]))),
    ("walk-legal", on_two(game=ONLY_AT_0)),
    ("hunter-reply", on_two(at_least=[151, 100])),
    ("hunter-reply", on_two(checks=2)),
    ("hunter-reply", duel(FOUR, [0, 1], [49, 100], GUESS, PAIRS, by=2)),
    ("one-check", patched(checks=2)),
    ("patches-legal", patched(copies=[[[hole], [hole]] for hole in range(4)])),
    ("patches-legal", patched(game=Rules(nx.path_graph(4), start=[0, 1, 2]))),
    ("patches-legal", patched(game=Rules(nx.cycle_graph(4, nx.DiGraph)), copies=[[[0], [1]]])),
    ("patches-apart", patched(copies=[[[0], [1]], [[2], [1]]])),
    ("patches-apart", patched(copies=[[[1], [0]], [[1], [2]]])),
    ("patches-left", patched(left=[2])),
    (
        "patches-closed",
        patched(left=[1, 1], layers=[[[[1], [[[0, 1]], [[0, 1]]]]], [[[1], [[[0, 1]]]]]]),
    ),
    ("patches", patched(at_least=[251, 100])),
    ("patches", duel(FOUR, [0, 1], [49, 100], AGAIN, in_pairs(), by=2)),
    ("evidence", on_two(hunter=drawn("guess", [0, 0], [1]))),
    ("evidence", on_two(hunter=drawn("stop", [0, 0], [1, 1]))),
    ("evidence", on_two(hunter={"then": "guess", "sequences": [[0, [[0]]]]})),
    ("evidence", on_two(bunny=walking())),
    ("evidence", on_two([0, 1], [1, 1], by=1)),
    ("evidence", on_two([0, 1], [1, 1], by=3)),
    ("evidence", patched(hops=[[0]])),
    ("evidence", patched(layers=[[[[1], [[[1, 1]]]]]])),
    ("evidence", patched(left=[0], layers=[[[[0], [[[0, 1]]]]]])),
]

NO_PROOFS = {
    "a duel has no bunny that flees": [on_two(game=Rules(nx.path_graph(2), "flee"))],
    "a duel has no poison": [on_two(game=Rules(nx.path_graph(2), poison=1))],
    "a duel has no walking hunters": [on_two(game=Rules(nx.path_graph(2), hunter="walk"))],
    "a duel has no dead ends that catch": [on_two(game=Rules(nx.path_graph(2), dead_end="caught"))],
    "a duel has no state without a hole": [on_two(game=Rules(nx.path_graph(2), hole_of={0: 0}))],
    "by is from 1 to 10,000": [on_two(by=0), on_two(by=10_001)],
    "a bound is a numerator and a denominator, each up to 10^18": [
        on_two(at_least=[1, 0]),
        on_two(at_most=[10**18 + 1, 1]),
        on_two(at_most=[1.5, 1]),
    ],
}
