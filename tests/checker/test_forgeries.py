"""Whatever the checker accepts must be true by brute force."""

import json
import random
from functools import cache
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from bunnyproof import Game, load_board, shortest, verify
from tests.checker.every_rule import is_true
from tests.checker.proofs import mutate
from tests.support import forged, rules, sequences
from verifier import checker
from verifier.export.proof import proof_text
from verifier.search import solve


def is_accepted(proof):
    return checker.check_bytes(json.dumps(proof).encode()).verdict == "proved"


@cache
def genuine_proofs():
    """Every kind of claim, and every rule."""
    games = [Game(load_board(name), checks, bunny) for name, checks, bunny in (
        ("5", 1, "move"), ("6", 2, "move"), ("5", None, "flee"), ("cycle:5", 1, "move"),
        ("cycle:6", None, "move"), ("grid:2x3", None, "stay"), ("spider:2,2,2", 1, "move"),
    )]  # fmt: skip
    verdicts = [shortest(game) for game in games]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solve, "_WORK_FOR_A_QUICK_TRY", 0)
        patch.setattr(solve, "visits_bound", lambda *_: 1)
        verdicts += [shortest(game) for game in games]
        patch.setattr(solve.Analysis, "profiles", lambda _: ())
        verdicts += [shortest(game) for game in games]
    texts = ("sweep", "bounce", "two-pass", "2..4, repeat")
    verdicts += [verify(game, text) for game in games[:3] for text in texts]
    return [proof_text(verdict) for verdict in verdicts]


@settings(max_examples=1500)
@given(st.integers(0, 2**32))
def test_mutated_proofs(seed):
    chance = random.Random(seed)
    proof = json.loads(chance.choice(genuine_proofs()))
    assert is_accepted(proof)
    mutated = mutate(proof, chance)
    assert not is_accepted(mutated) or is_true(mutated)


@settings(max_examples=300)
@given(st.data())
def test_only_the_true_worst_case_is_accepted(data):
    game_rules = data.draw(rules())
    sequence = data.draw(sequences(game_rules.graph, 8, 3))
    claim = {"kind": "captures", "sequence": sequence.rounds, "repeat_from": sequence.repeat_from}
    worst = game_rules.worst_case(sequence.rounds, sequence.repeat_from)
    for rounds in range(12):
        assert is_accepted(forged(game_rules, 3, claim | {"rounds": rounds}, {})) == (
            rounds == worst
        )


@settings(max_examples=300)
@given(st.data())
def test_no_hint_proves_one_round_too_many(data):
    """The forger plays honestly on the widened board, with any weights, sides and chains."""
    game_rules, checks = data.draw(rules(6, ("move", "stay"))), data.draw(st.integers(1, 2))
    holes, fewest = list(game_rules.graph), game_rules.fewest_rounds(checks)
    order = data.draw(st.permutations(holes))
    labels = data.draw(st.lists(st.integers(0, 4), min_size=len(holes), max_size=len(holes)))
    chains = [[hole for hole in order if labels[hole] == label] for label in range(5)]
    widened = nx.DiGraph({hole: game_rules.moves(hole, ()) for hole in holes})
    for chain in chains:
        for earlier, later in pairwise(chain):
            widened.add_edges_from([(later, to) for to in widened.adj[earlier]])
    harder = shortest(Game(widened, checks, start=game_rules.start))
    colours = game_rules.game().colours or ()
    counted = {
        "rule": "sets",
        "layers": [],
        "side": [hole for hole, colour in enumerate(colours) if colour],
        "counting": [{"weights": labels, "order": order}],
    }
    pushed = {**harder.evidence["bound"], "compression": {"order": order, "partitions": [chains]}}
    for bound in (counted, pushed, {"rule": "visits"}, {"rule": "refuge", "holes": chains[0]}):
        claim = {"kind": "at-least", "rounds": (fewest or 0) + 1}
        assert fewest is None or not is_accepted(
            forged(game_rules, checks, claim, {"bound": bound})
        )
