"""An endless supply of small proof files: true, false and damaged, for every claim and rule."""

import json
import random
import re
from functools import cache
from math import inf

import networkx as nx

from tests.checker.cases import FALSE, TRUE
from tests.checker.every_rule import (
    COMBINATIONS,
    PLAIN,
    bound_proof,
    exact_costs,
    hex_mask,
    proof_of,
    random_game,
    smallest_positions,
)
from tests.checker.proofs import mutate, places
from tests.checker.random_duels import random_duel
from tests.checker.test_every_rule import random_hunt
from tests.checker.test_forgeries import genuine_proofs
from tests.support import ROOT, Rules
from verifier import checker

# A larger sample takes too long to be checked thousands of times.
_MOST_SAMPLE_BYTES = 2000
_VARIANTS_OF_A_PROOF = 12


def files(seed):
    chance = random.Random(seed)
    bounds = [positions, sets, sets, simple_bound, confined]
    makers = [sample, sample, capture, escape, random_duel, *bounds]
    while True:
        proof = chance.choice(makers)(chance)
        yield json.dumps(proof).encode()
        for _ in range(_VARIANTS_OF_A_PROOF):
            yield damaged(proof, chance)


def disagreement(in_python, in_lean):
    """Whether two pairs of verdict and cause differ. Each checker words its own refusals, and
    has its own limits.
    """
    if "unknown" in (in_python[0], in_lean[0]):
        return False
    if in_python[0] == "malformed":
        return in_lean[0] != "malformed"
    return in_python != in_lean


# ------------------------------------------------------------------------------------------ proofs


@cache
def samples():
    texts = [path.read_text() for path in sorted(ROOT.glob("tests/checker/format-*/*.json"))]
    texts = [text for text in texts if len(text) <= _MOST_SAMPLE_BYTES] + genuine_proofs()
    return [*map(json.loads, texts), *TRUE, *(proof for _, proof in FALSE)]


def sample(chance):
    return chance.choice(samples())


def capture(chance):
    game_rules, checks = random_game(chance, chance.choice(COMBINATIONS), 8), chance.randint(1, 3)
    hunt, evidence, _ = random_hunt(chance, game_rules, checks, 14)
    worst = game_rules.worst_case(hunt["sequence"], hunt["repeat_from"])
    claim = {"kind": "captures", "rounds": worst or chance.randint(1, 20), **hunt}
    return proof_of(game_rules, checks, claim, evidence)


def escape(chance):
    game_rules = random_game(chance, chance.choice(COMBINATIONS))
    hunt, evidence, _ = random_hunt(chance, game_rules, 1, 4)
    sequence = checker.Repeating(hunt["sequence"], hunt["repeat_from"])
    if sequence.loop_start is None:
        length, loop_start = len(sequence.items) + (1 if game_rules.poison else 0), None
    else:
        length = chance.randint(1, 6)
        loop_start = chance.randrange(length)
    rounds = [sequence.at(played) for played in range(length - 1)]
    walk = [chance.choice(game_rules.start)]
    for played, checks in enumerate(rounds):
        safe = game_rules.step(walk[-1:], checks, rounds[:played])
        walk.append(chance.choice(sorted(safe or game_rules.moves(walk[-1], checks))))
    evidence |= {"walk": walk, "loop_start": loop_start}
    return proof_of(game_rules, 1, {"kind": "escapes", **hunt}, evidence)


def positions(chance):
    game_rules = random_game(chance, chance.choice(COMBINATIONS), 5)
    checks = chance.choice([1, 1, 2])
    layers, rounds = smallest_positions(game_rules, checks)
    return bound_proof(game_rules, checks, rounds, rule="positions", layers=layers)


def sets(chance):
    """Honest layers, of which the later ones are left to the aids, whatever those can show."""
    bunny = chance.choice(["move", "move", "move", "stay", "flee"])
    usual = (bunny, "free", 0, False, False, False)
    game_rules = random_game(chance, chance.choice([usual, usual, chance.choice(PLAIN)]), 7)
    game_rules.hunter, checks = "free", chance.choice([1, 1, 2])
    layers, rounds = smallest_positions(game_rules, checks)
    bound = {"layers": [[entry[0] for entry in layer] for layer in layers]}
    if game_rules.bunny != "flee":
        bound |= aids(chance, game_rules, checks)
    if {"counting", "costs"} & bound.keys():
        del bound["layers"][chance.randint(0, len(layers)) :]
        rounds = chance.choice([rounds, chance.randint(1, min(rounds, 9))])
    return bound_proof(game_rules, checks, rounds, rule="sets", **bound)


def aids(chance, game_rules, checks):
    holes, chosen = game_rules.holes, {}
    order = chance.sample(holes, len(holes))
    moves = nx.Graph({hole: game_rules.moves(hole, ()) for hole in holes})
    if nx.is_bipartite(moves) and chance.random() < 0.7:
        chosen["side"] = [hole for hole, colour in nx.bipartite.color(moves).items() if colour]
    if chance.random() < 0.3:
        chain = sorted(chance.sample(holes, chance.randint(2, 3)), key=order.index)
        chosen["compression"] = {"order": order, "partitions": [[chain]]}
    if chance.random() < 0.4:
        weights = chance.choices([0, 1, 1, 1, 2, 3], k=len(holes))
        compressed = chance.random() < 0.5
        chosen["counting"] = [{"weights": weights, "order": order, "compressed": compressed}]
    if len(holes) <= 5 and chance.random() < 0.5:
        prices = sorted(chance.choices(range(4), k=checks + 1))
        costs = exact_costs(game_rules, checks, prices, never=20).items()
        listed = [[hex_mask(own, holes), cost] for own, cost in costs]
        chosen["costs"] = {"sets": listed, "prices": prices}
    return chosen


def simple_bound(chance):
    game_rules = random_game(chance, chance.choice(chance.choice([PLAIN, COMBINATIONS])), 8)
    states, edges = list(game_rules.graph), list(game_rules.graph.edges)
    hideouts = [list(edge) for edge in chance.sample(edges, min(chance.randint(1, 3), len(edges)))]
    bound = chance.choice([
        {"rule": "visits"},
        {"rule": "refuge", "holes": chance.sample(states, len(states) - chance.randint(0, 2))},
        {"rule": "hideouts", "hideouts": hideouts},
    ])  # fmt: skip
    if chance.random() < 0.2:
        claim = {"kind": "at-least", "rounds": 1, "checks_needed": 2}
        return proof_of(game_rules, chance.randint(2, 3), claim, {"fewer_checks": bound})
    return bound_proof(game_rules, 1, chance.choice([2, 2, 3, 4, 6, inf]), **bound)


def confined(chance):
    game_rules = random_game(chance, chance.choice(PLAIN), 7)
    holes = chance.sample(game_rules.holes, len(game_rules.holes) - chance.randint(0, 1))
    arcs = {
        place: [holes.index(to) for to in game_rules.moves(hole, ()) if to in holes]
        for place, hole in enumerate(holes)
    }
    start = [place for place, hole in enumerate(holes) if hole in game_rules.start]
    layers, rounds = smallest_positions(Rules(nx.DiGraph(arcs), start=start or None), 1)
    inner = {"rule": "sets", "layers": [[entry[0] for entry in layer] for layer in layers]}
    return bound_proof(game_rules, 1, rounds, rule="confined", holes=holes, bound=inner)


# ------------------------------------------------------------------------------------------ damage

# Fields that belong somewhere, with values that are right there.
_FIELDS = {
    "jump": [[1], [0, 2], [1, 2], [10**30], []],
    "stay_at": [[0], [1, 1], []],
    "poison": [0, 1, 2, 10**30],
    "hunter": ["free", "walk"],
    "dead_end": checker.DEAD_ENDS,
    "bunny": checker.BUNNIES,
    "checks": [1, 2, 3, 9, 10**30],
    "format": checker.FORMATS,
    "fewest_checks": [True, False],
    "checks_needed": [1, 2],
    "within": [1, 2, 5],
    "fewer_checks": [{}, None, {"rule": "visits"}],
    "bound": [{}, None, {"rule": "visits"}],
    "repeat_from": [None, 0, 1],
    "loop_start": [None, 0, 1],
    "rounds": [0, 1, 2],
    "side": [[], [1, 3]],
    "counting": [[]],
    "costs": [{"sets": []}],
    "compressed": [True, False],
    "remark": ["unchecked"],
}
_NAMES = [
    "1", "a", "A", "", "é", "e\u0301", "兔", "😀", "\ud83d", "\ude00", "\\", "\\\\", "\\55357",
    "\\ud83d", '"', "/", "\n", "\0", "\x7f", 0, -1, 1, 10**30,
]  # fmt: skip
_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"|[-\w.]+|\S')
_SPLINTERS = [
    *(bytes([byte]) for byte in b'{}[],:"\\-+.0e1 \t\r\n\f\0\xff\xc3'),
    *(b".0", b"e0", b"E+1", b"-0", b"null", b"true", b"\\u0031", b"\\u005C", b"\\/", b"\\ud800"),
    *(b"NaN", b"Infinity", b"\xed\xa0\x80", b"\xc2\xa0", b"\xef\xbb\xbf", b"//", b"[]", b"{}"),
]


def damaged(proof, chance):
    change = chance.choice([mutate] * 6 + [with_field] * 2 + [renamed, reordered])
    text = json.dumps(change(proof, chance), ensure_ascii=chance.random() < 0.5)
    data = text.encode(errors="backslashreplace")
    return with_other_text(data, chance) if chance.random() < 0.15 else data


def _copy(proof):
    return json.loads(json.dumps(proof))


def with_field(proof, chance):
    changed = _copy(proof)
    objects = [changed, *(own[key] for own, key in places(changed) if type(own[key]) is dict)]
    key = chance.choice(list(_FIELDS))
    is_of_the_game = key in ("jump", "stay_at", "poison", "hunter", "dead_end", "bunny", "checks")
    place = changed["game"] if is_of_the_game else chance.choice(objects)
    place[key] = chance.choice(_FIELDS[key])
    return changed


def renamed(proof, chance):
    """The same proof, with names that a careless reader would confuse."""
    changed = _copy(proof)
    holes = changed["game"]["holes"]
    names = dict(zip(holes, chance.sample(_NAMES, min(len(holes), len(_NAMES))), strict=False))
    changed["game"]["holes"] = [names.get(hole, hole) for hole in holes]
    for part in (changed["claim"], changed["evidence"]):
        if type(part) is dict and type(part.get("sequence")) is list:
            part["sequence"] = [[names.get(hole, hole) for hole in own] for own in part["sequence"]]
    return changed


def reordered(proof, chance):
    changed = _copy(proof)
    lists = [own[key] for own, key in places(changed) if type(own[key]) is list]
    chance.shuffle(chance.choice(lists))
    return changed


def with_other_text(data, chance):
    """Damage that no JSON value shows: a key twice, another spelling, a stray byte."""
    token = chance.choice(list(_TOKEN.finditer(data)))
    before, text, after = data[: token.start()], token.group(), data[token.end() :]
    splinter, cut = chance.choice(_SPLINTERS), chance.randint(0, len(text))
    others = [b"", splinter, text + splinter, text[:cut] + splinter + text[cut:]]
    if after.startswith(b":"):
        escaped = b'"\\u%04X' % text[1] + text[2:]
        others += [escaped, text + b": 1, " + text, escaped + b": 1, " + text]
    return before + chance.choice(others) + after
