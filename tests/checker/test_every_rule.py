"""Format 2 against brute force, under every combination of rules."""

import random
from itertools import islice
from math import ceil, inf
from typing import get_args

import networkx as nx
import pytest

from strategies.sequence import unroll
from tests.checker.every_rule import (
    COMBINATIONS,
    PLAIN,
    bound_proof,
    exact_costs,
    hex_mask,
    is_true,
    proof_of,
    random_game,
    random_route,
    smallest_positions,
)
from tests.checker.proofs import mutate, outcome
from tests.support import Rules
from verifier import checker
from verifier.model.rules import Bunny, Hunter


def failure(proof):
    """The obligation that fails, or None."""
    verdict, _, cause = outcome(proof)
    assert verdict == ("refuted" if cause else "proved"), cause
    return cause


def games(seed, combinations, of_each, most_states=6):
    chance = random.Random(seed)
    for combination in combinations:
        for _ in range(of_each):
            yield chance, random_game(chance, combination, most_states)


def random_hunt(chance, game_rules, checks, most_rounds):
    """A claim's sequence, the evidence for its hunters, and whether they can walk it."""
    length = chance.randint(1, most_rounds)
    repeat_from = chance.choice([None, chance.randrange(length)])
    if game_rules.hunter == "free":
        sizes = chance.choices([0, checks, checks, checks], k=length)
        rounds = [chance.choices(game_rules.holes, k=size) for size in sizes]
        return {"sequence": rounds, "repeat_from": repeat_from}, {}, True
    route = random_route(chance, game_rules, checks, length)
    steps = [] if repeat_from is None else zip(route[-1], route[repeat_from], strict=True)
    closes = all(a == b or game_rules.graph.has_edge(a, b) for a, b in steps)
    evidence = {"hunters": {"rounds": route, "loop_start": repeat_from}}
    return {"sequence": route, "repeat_from": repeat_from}, evidence, closes


def test_the_checker_knows_every_bunny_and_hunter_of_the_product():
    assert (get_args(Bunny), get_args(Hunter)) == (checker.BUNNIES, checker.HUNTERS)


def test_only_the_true_worst_case_is_accepted():
    for chance, game_rules in games(1, COMBINATIONS, 6, most_states=9):
        checks = chance.randint(1, 2)
        hunt, evidence, is_legal = random_hunt(chance, game_rules, checks, 14)
        worst = game_rules.worst_case(hunt["sequence"], hunt["repeat_from"])
        for rounds in range(worst - 1, worst + 3) if worst else (len(hunt["sequence"]), 30):
            claim = {"kind": "captures", "rounds": rounds, **hunt}
            is_accepted = failure(proof_of(game_rules, checks, claim, evidence)) is None
            assert is_accepted == (is_legal and rounds == worst), (game_rules, claim)


def test_only_a_true_escape_is_accepted():
    for chance, game_rules in games(2, COMBINATIONS, 6):
        hunt, evidence, is_legal = random_hunt(chance, game_rules, 1, 4)
        repeats = hunt["repeat_from"] is not None
        rounds = list(islice(unroll(hunt["sequence"], hunt["repeat_from"]), 40))
        landings = 1 if game_rules.poison else 0
        length = chance.randint(1, 6) if repeats else len(rounds) + landings
        walk = [chance.choice(game_rules.start)]
        for at in range(length - 1):
            safe = game_rules.step(walk[-1:], rounds[at], rounds[:at])
            walk.append(chance.choice(sorted(safe or game_rules.moves(walk[-1], rounds[at]))))
        for loop_start in range(length) if repeats else [None]:
            followed = list(islice(unroll(walk, loop_start), 40 + landings))
            escapes = is_legal and game_rules.is_escape(followed, rounds)
            with_walk = evidence | {"walk": walk, "loop_start": loop_start}
            proof = proof_of(game_rules, 1, {"kind": "escapes", **hunt}, with_walk)
            assert (failure(proof) is None) == escapes, proof


@pytest.mark.parametrize("poison", [2, 3, 4, 1000])
def test_poison_from_the_last_pass_is_seen(poison):
    """The walk is safe in the first pass, and lands in the second where that pass ended."""
    game_rules = Rules(nx.complete_graph(3), "stay", poison=poison)
    claim = {"kind": "escapes", "sequence": [[], [], [], [], [0]], "repeat_from": 0}
    walk = [0 if at == min(poison - 1, 3) else 1 for at in range(5)]
    proof = proof_of(game_rules, 1, claim, {"walk": walk, "loop_start": 0})
    assert failure(proof) == "walk-unchecked"


def test_positions_prove_the_optimum_and_need_every_entry():
    for chance, game_rules in games(3, COMBINATIONS, 2):
        checks = chance.choice([1, 1, 2])
        layers, rounds = smallest_positions(game_rules, checks)
        assert rounds == (game_rules.fewest_rounds(checks) or inf)

        def failure_of(rounds, layers, game_rules=game_rules, checks=checks):
            return failure(bound_proof(game_rules, checks, rounds, rule="positions", layers=layers))

        assert failure_of(rounds, layers) is None, game_rules
        if rounds < inf:
            assert failure_of(rounds + 1, layers) == "layers-closed", game_rules
        # The positions of the last round need no listing: they are not empty.
        for gone in [entry for layer in layers[1:-1] for entry in layer][:3]:
            rest = [[entry for entry in layer if entry != gone] for layer in layers]
            assert failure_of(rounds, rest) == "layers-closed", game_rules


def test_hideouts_prove_nothing_false():
    accepted = 0
    for chance, game_rules in games(4, COMBINATIONS, 3):
        edges = list(game_rules.graph.edges)
        hideouts = [list(edge) for edge in chance.sample(edges, min(2, len(edges)))]
        proof = bound_proof(game_rules, 1, chance.choice([2, 2, 3, inf]), rule="hideouts")
        proof["evidence"]["bound"]["hideouts"] = hideouts
        if failure(proof) is None:
            accepted += 1
            assert is_true(proof), proof
    assert accepted > 10


def test_a_confined_bunny_gives_exactly_the_bound_of_the_smaller_game():
    closed = 0
    for chance, game_rules in games(5, PLAIN, 8, most_states=7):
        holes = chance.sample(game_rules.holes, len(game_rules.holes) - 1)
        arcs = {
            place: [holes.index(to) for to in game_rules.moves(hole, ()) if to in holes]
            for place, hole in enumerate(holes)
        }
        start = [place for place, hole in enumerate(holes) if hole in game_rules.start]

        def proof(rounds, layers, game_rules=game_rules, holes=holes):
            inner = {"rule": "positions", "layers": layers}
            return bound_proof(game_rules, 1, rounds, rule="confined", holes=holes, bound=inner)

        if not start or not all(arcs.values()):
            assert failure(proof(2, [])) == "confined-closed"
            continue
        closed += 1
        layers, rounds = smallest_positions(Rules(nx.DiGraph(arcs), start=start), 1)
        assert failure(proof(rounds, layers)) is None and is_true(proof(rounds, layers))
        assert rounds == inf or failure(proof(rounds + 1, layers)) == "layers-closed"
    assert closed > 30


def test_costs_prove_exactly_their_formula_and_cannot_be_raised():
    never = 50
    without_jumps_or_staying = [("move", "free", 0, False, False, False)] * 12
    for chance, game_rules in games(6, PLAIN + without_jumps_or_staying, 3):
        checks = chance.randint(1, 2)
        prices = [0, *sorted(chance.choices(range(1, 4), k=checks))]
        prices[0] = chance.randint(0, 1)
        cost = exact_costs(game_rules, checks, prices, never)
        moves = nx.Graph({hole: game_rules.moves(hole, ()) for hole in game_rules.holes})
        has_sides = nx.is_bipartite(moves) and nx.number_of_selfloops(moves) == 0
        side = [h for h, colour in nx.bipartite.color(moves).items() if colour] if has_sides else []

        def proof(rounds, cost, game_rules=game_rules, prices=prices, side=side):
            sets = [[hex_mask(holes, game_rules.holes), need] for holes, need in cost.items()]
            bound = {"layers": [], "side": side, "costs": {"sets": sets, "prices": prices}}
            return bound_proof(game_rules, len(prices) - 1, rounds, rule="sets", **bound)

        start = frozenset(game_rules.start)
        total = cost.get(start.difference(side), 0) + cost.get(start.intersection(side), 0)
        top_price = max(a + b for a, b in zip(prices, reversed(prices), strict=True))
        rounds = ceil(total / top_price)
        assert failure(proof(rounds, cost)) is None and is_true(proof(rounds, cost))
        assert failure(proof(rounds + 1, cost)) == "start-covered"
        for holes in chance.sample(sorted(cost, key=sorted), 3):
            if cost[holes] < never:
                assert failure(proof(2, cost | {holes: cost[holes] + 1})) == "costs-closed"


def test_a_set_that_no_price_clears_needs_infinitely_many_rounds():
    costs = {"sets": [["5", 1], ["a", 1]], "prices": [0, 0]}
    ring = Rules(nx.cycle_graph(4))
    assert failure(bound_proof(ring, 1, inf, rule="sets", layers=[], costs=costs)) is None
    costs["sets"] = []
    no_need = bound_proof(ring, 1, inf, rule="sets", layers=[], costs=costs)
    assert failure(no_need) == "start-covered"


def test_mutated_proofs_are_true_or_not_accepted():
    accepted = 0
    for chance, game_rules in games(7, COMBINATIONS, 1, most_states=5):
        layers, rounds = smallest_positions(game_rules, 1)
        proofs = [bound_proof(game_rules, 1, rounds, rule="positions", layers=layers)]
        hunt, evidence, _ = random_hunt(chance, game_rules, 2, 8)
        worst = game_rules.worst_case(hunt["sequence"], hunt["repeat_from"])
        claim = {"kind": "captures", "rounds": worst or 1, "checks_needed": 1, **hunt}
        proofs.append(proof_of(game_rules, 2, claim, evidence))
        for proof in proofs * 8:
            mutated = mutate(proof, chance)
            if outcome(mutated).verdict == "proved":
                accepted += 1
                assert is_true(mutated), mutated
    assert accepted > 100
