"""Whatever the checker accepts must be true by brute force."""

import json
import random
from functools import cache
from itertools import pairwise
from math import inf

import networkx as nx
import pytest
from hypothesis import given, settings, strategies as st

from tests.support import Rules, forged, rules, sequences
from verifier import Game, checker, load_board, shortest, verify
from verifier.export.proof import proof_text
from verifier.search import solve


def is_accepted(proof):
    return checker.check_bytes(json.dumps(proof).encode()).verdict == "proved"


def is_true(proof):
    game, claim = proof["game"], proof["claim"]
    holes, checks, kind = game["holes"], game["checks"], claim["kind"]
    graph = nx.DiGraph(
        {h: [holes[to] for to in own] for h, own in zip(holes, game["moves"], strict=True)}
    )
    game_rules = Rules(graph, game["bunny"], [holes[at] for at in game["start"]])
    if claim.get("fewest_checks") and game_rules.fewest_rounds(checks - 1) is not None:
        return False
    if kind in ("captures", "escapes"):
        worst = game_rules.worst_case(claim["sequence"], claim.get("repeat_from"))
        fits = all(len(set(holes)) <= checks for holes in claim["sequence"])
        return fits and worst == (claim["rounds"] if kind == "captures" else None)
    fewest = game_rules.fewest_rounds(checks) or inf
    if kind == "at-least":
        return fewest >= claim["rounds"]
    return fewest == (inf if kind == "impossible" else claim["rounds"])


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


def places(value):
    """Each (container, key) inside a JSON value."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


WORDS = [*checker.KINDS, *checker.BUNNIES, *checker.RULES]


def mutate(part, chance):
    if not (found := list(places(part))):
        return
    container, key = chance.choice(
        found if chance.random() < 0.6 else [(part, key) for key in part]
    )
    old, dice = container[key], chance.random()
    if dice < 0.15:
        del container[key]
    elif dice < 0.2:
        container[key] = chance.choice([None, True, [], {}, "", -1, 0.5, [[]], "ff"])
    elif isinstance(old, bool):
        container[key] = not old
    elif isinstance(old, int) or old is None:
        container[key] = (old or 0) + chance.choice([-2, -1, 1, 1, 2])
    elif isinstance(old, list):
        old.append(chance.choice([*old, chance.randrange(5)]))
        chance.shuffle(old)
    elif old in WORDS:
        container[key] = chance.choice(WORDS)
    elif checker.is_hex(old):
        container[key] = f"{int(old, 16) ^ 1 << chance.randrange(7):x}"


@settings(max_examples=1500)
@given(
    st.integers(0, 2**32),
    st.lists(st.sampled_from(["game", "claim", "evidence"]), min_size=1, max_size=3),
)
def test_mutated_proofs(seed, parts):
    chance = random.Random(seed)
    proof = json.loads(chance.choice(genuine_proofs()))
    assert is_accepted(proof)
    for part in parts:
        mutate(proof[part], chance)
    assert not is_accepted(proof) or is_true(proof)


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
