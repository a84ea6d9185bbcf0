"""Values under the further rules that were found elsewhere, or by a separate brute force."""

import networkx as nx
import pytest

from bunnyproof import Game, shortest
from tests.support import bunny

COPS = "--poison 1 --bunny stay --hunter walk"


# The first four rows and triangle:5 agree with alfille/foxholes. None means impossible.
@pytest.mark.parametrize(
    ("arguments", "rounds"),
    [
        ("5 -k 1 --poison 1", 3),
        ("cycle:5 -k 1 --poison 1", 5),
        ("7 -k 1 --poison 2", 3),
        ("grid:3x3 -k 1 --poison 2", 12),
        ("9 -k 1 --poison 2", 4),
        ("grid:3x3 -k 1 --poison 1", None),
        ("cycle:13 -k 2 --poison 1 --bunny stay", 7),
        ("12 -k 1 --poison 1 --bunny stay", 12),
        ("grid:3x4 -k 2 --poison 1", 6),
        ("6 -k 3 --jump 1,2", 4),
        ("6 -k 2 --jump 1,2", None),
        ("9 -k 1 --jump 2", 10),
        ("cycle:9 -k 2 --jump 2", 8),
        ("5 -k 1 --stay-at 5", 8),
        ("5 -k 1 --stay-at 1,N", None),
        ("8 -k 1 --hunter walk", 12),
        ("9 -k 1 --hunter walk", 14),
        ("cycle:8 -k 2 --hunter walk", 6),
        ("grid:3x3 -k 2 --hunter walk", 10),
        (f"grid:3x3 -k 2 {COPS}", 7),
        (f"grid:3x3 -k 1 {COPS}", None),
        (f"grid:4x4 -k 2 {COPS}", None),
        (f"grid:4x4 -k 3 {COPS}", 7),
        (f"complete:6 -k 3 {COPS}", 2),
        (f"complete:6 -k 2 {COPS}", None),
        ("triangle:5 -k 2", 18),
        ("hex-triangle:4 -k 3", None),
        ("hex-triangle:4 -k 4", 6),
        ("king-triangle:4 -k 4", 7),
    ],
)
def test_fewest_rounds(arguments, rounds, tmp_path):
    proof = tmp_path / "proof.json"
    outcome = bunny("search", *arguments.split(), "--json", "--proof", proof)
    assert (outcome.code, outcome.json["rounds"]) == (1 if rounds is None else 0, rounds)
    assert bunny("check", proof).code == 0


def first_part(state):
    return state[0]


@pytest.mark.parametrize(("holes", "rounds"), [(3, 5), (4, 7), (5, 9)])
def test_an_unknown_constant_speed(holes, rounds):
    pairs = [(hole, speed) for hole in range(holes) for speed in range(holes)]
    states = nx.DiGraph(((hole, speed), ((hole + speed) % holes, speed)) for hole, speed in pairs)
    assert shortest(Game(states, 1, hole_of=first_part)).rounds == rounds


@pytest.mark.parametrize(("holes", "rounds"), [(5, 4), (6, 6), (8, 8)])
def test_momentum(holes, rounds):
    there_and_back = [*range(1, holes), *range(holes, 1, -1)]
    states = nx.cycle_graph(len(there_and_back), nx.DiGraph)
    assert shortest(Game(states, 1, hole_of=dict(enumerate(there_and_back)))).rounds == rounds
