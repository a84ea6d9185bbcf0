"""Small proofs for both checkers: true ones, a forgery for each obligation, and no proofs."""

import networkx as nx

from tests.checker import duels
from tests.checker.proofs import (
    FLEEING,
    LINE,
    RING,
    STAR,
    SWEEP,
    at_least,
    by_costs,
    by_hideouts,
    by_positions,
    by_sets,
    captures,
    chained,
    confined,
    escapes,
    under,
    walked,
)
from tests.support import Rules, forged
from verifier import checker

COUNTING = [{"weights": [1] * 5, "order": [0, 1, 2, 3, 4]}]
COUNTING_NOTHING = [{"weights": [0] * 5, "order": [0, 1, 2, 3, 4]}]
HEAVY = by_sets(9, counting=[{"weights": [10**9] * 5, "order": [0, 1, 2, 3, 4]}])
NARROW = Rules(nx.path_graph(5), start=[1, 3])
ONE_HIDING_PLACE = {"states": list("abcde"), "hole_of": [0] * 5}
VISITS = {"rule": "visits"}
EACH_HOLE_COSTS_1 = [[f"{1 << hole:x}", 1] for hole in range(5)]
# Hole 0 is nearer than hole 2 to a check of hole 3, but only if the arcs' direction is ignored.
FLEEING_ON_ARCS = Rules(nx.DiGraph({0: [3], 1: [0, 2], 2: [], 3: []}), "flee")
SAFE_EDGES = {"rule": "hideouts", "hideouts": [[0, 1], [2, 3]]}
CONFINED_TO_RING = {
    "rule": "confined",
    "holes": [0, 1, 2, 3],
    "bound": {"rule": "refuge", "holes": [0, 1, 2, 3]},
}
RING_IS_IMPOSSIBLE = forged(RING, 1, {"kind": "impossible"}, {"bound": CONFINED_TO_RING})
RING_NEEDS_TWO = forged(
    RING,
    2,
    {"kind": "at-least", "rounds": 1, "fewest_checks": True},
    {"fewer_checks": CONFINED_TO_RING},
)
WHOLE_LINE = ["1f", [], None]

TRUE = [
    captures(SWEEP, 6),
    captures([[1], [2], [3]], 6, repeat_from=0),
    captures([*SWEEP, [0]], 6, fewest_checks=True),
    captures([[1, 1], [2], [3]], 3, NARROW),
    escapes([[1], [1]], None, [2, 3], None),
    escapes([[0], [1]], 1, [1, 2, 3], 1),
    escapes([[2], [2]], None, [1, 0], None, FLEEING),
    at_least(1),
    at_least(6, rule="visits"),
    at_least(3, NARROW, rule="visits"),
    at_least(99, RING, rule="refuge", holes=[0, 1, 2, 3]),
    by_sets(2, layers=[["1f"]]),
    by_sets(2, FLEEING, layers=[["1f"]]),
    by_sets(6, side=[1, 3], counting=COUNTING),
    captures([[0]], 1, Rules(LINE.graph, start=[0]), repeat_from=None, fewest_checks=True),
    chained([[1, 2]], STAR),
    under(captures(SWEEP, 6)),
    under(captures(SWEEP, 6, checks_needed=1), checks=2),
    under(escapes([[1]], None, [2, 3], None), poison=1),
    under(escapes([[0]], 0, [2, 3], 0), poison=10**18),
    under(escapes([[1], [1]], None, [2, 4], None), jump=[2]),
    under(captures([[0]], 1), **ONE_HIDING_PLACE),
    walked(captures(SWEEP, 6), SWEEP),
    walked(captures(SWEEP, 6, repeat_from=0), SWEEP * 2, 6),
    under(by_hideouts(2, [[0, 1], [2, 3]]), poison=2),
    under(by_hideouts(99, [[3, 4]]), states=list("abcde"), hole_of=[0, 1, 2, None, None]),
    confined(4, [3, 2, 1, 0], rule="visits"),
    by_positions(2, [[["1f", ["0"], None]]], poison=2, hunter="walk"),
    by_costs(2, EACH_HOLE_COSTS_1),
    chained([[0, 2, 4], [1, 3]]),
    at_least(1) | {"evidence": {}},
    by_sets(1, Rules(LINE.graph, start=[0])),
    escapes([[3], [3]], None, [1, 2], None, FLEEING_ON_ARCS),
    under(escapes([[1], [1]], None, [2, 2], None), jump=[0]),
    under(confined(1, [0, 1]), start=[0]),
    under(RING_IS_IMPOSSIBLE),
    under(RING_NEEDS_TWO),
    by_costs(2, [*EACH_HOLE_COSTS_1, ["1f", 0]]),
]
STUCK = Rules(nx.path_graph(3, nx.DiGraph), dead_end="caught")
TOO_SOON = {"kind": "captures", "sequence": [[1, 3], [1, 3]], "rounds": 2, "fewest_checks": True}


def in_format_3(proof):
    return proof | {"format": "bunny-proof/3"}


FALSE = [
    ("checks-a-round", captures([[1, 3], [1, 3]], 2)),
    ("capture", captures(SWEEP[:5], 5)),
    ("capture", captures(SWEEP, 5)),
    ("capture", captures(SWEEP, 0)),
    ("capture", captures(SWEEP[:5], 6)),
    ("capture", forged(LINE, 1, {"kind": "shortest", "rounds": 1}, {"sequence": [[1]]})),
    ("worst-case", captures([*SWEEP, [0]], 7)),
    ("walk-length", escapes(SWEEP, None, [0, 1], None)),
    ("walk-length", escapes([[1], [1]], None, [2, 3], 0)),
    ("walk-length", escapes([[1], [2], [3]], 0, [0, 1, 0], None)),
    ("walk-length", escapes([[1]], 0, [2, 3], 2)),
    ("walk-legal", escapes(SWEEP, None, [0] * 6, None)),
    ("walk-legal", escapes([[1]], None, [0], None, NARROW)),
    ("walk-legal", escapes([[0]], 0, [2, 3, 4], 0)),
    ("walk-legal", escapes([[0], [0]], None, [2, 1], None, FLEEING)),
    ("walk-legal", escapes([[3], [3]], None, [1, 0], None, FLEEING_ON_ARCS)),
    ("walk-unchecked", escapes([[1], [2], [3]], 0, [0, 1], 0)),
    ("walk-unchecked", escapes([[0], [0], [0], [0], [3]], 4, [2, 3], 0)),
    ("evidence", at_least(2)),
    ("evidence", at_least(2, rule="trust me")),
    ("evidence", forged(LINE, 1, {"kind": "impossible"}, {})),
    ("evidence", forged(LINE, 1, {"kind": "impossible"}, [])),
    ("evidence", forged(LINE, 1, {"kind": "shortest", "rounds": 1}, {"sequence": [[7]]})),
    ("evidence", forged(LINE, 2, {"kind": "at-least", "rounds": 1, "fewest_checks": True}, {})),
    ("evidence", escapes([[1]], None, [5], None)),
    ("evidence", at_least(9, RING, rule="refuge", holes=[-1, 0, 1, 2])),
    ("evidence", by_sets(2, layers=[["-1"]])),
    ("evidence", by_sets(2, layers=[[""]])),
    ("evidence", by_sets(2, layers=[[31]])),
    ("evidence", by_sets(2, side=[5])),
    ("evidence", by_sets(2, counting=[[]])),
    ("evidence", by_sets(7, counting=[{"weights": [1, -1, 1, 1, 1], "order": [0, 1, 2, 3, 4]}])),
    ("evidence", by_sets(7, counting=[{"weights": [1] * 4, "order": [0, 1, 2, 3, 4]}])),
    ("evidence", by_sets(7, counting=[{"weights": [1] * 5, "order": [1, 2, 3]}])),
    ("evidence", chained([[0, 2]], order=[0, 0, 2, 3, 4])),
    ("evidence", chained([[0, 9]])),
    ("evidence", chained([[0, 2]], order=[0, True, 2, 3, 4.0])),
    ("evidence", by_sets(2, layers=[["1f"]], compression=[])),
    ("evidence", by_sets(2, layers=[["1F"]])),
    ("evidence", by_sets(2, layers=[["X"]])),
    ("not-fleeing", at_least(6, FLEEING, rule="visits")),
    ("not-fleeing", at_least(9, Rules(RING.graph, "flee"), rule="refuge", holes=[0, 1, 2, 3])),
    ("not-fleeing", by_sets(6, FLEEING, side=[1, 3], counting=COUNTING)),
    ("refuge", at_least(9, rule="refuge", holes=[0, 1, 2, 3, 4])),
    ("refuge", at_least(9, rule="refuge", holes=[])),
    ("refuge", at_least(9, RING, 2, rule="refuge", holes=[0, 1, 2, 3])),
    ("refuge", at_least(9, Rules(RING.graph, start=[0]), rule="refuge", holes=[0, 1, 2, 3])),
    ("visits", at_least(7, rule="visits")),
    ("visits", at_least(4, NARROW, rule="visits")),
    ("visits", at_least(2, Rules(LINE.graph, start=[2]), rule="visits")),
    ("visits", at_least(2, Rules(nx.DiGraph([(0, 1), (0, 2), (1, 2)])), rule="visits")),
    ("sides", by_sets(6, side=[1, 2], counting=COUNTING)),
    ("sides", by_sets(6, Rules(LINE.graph, "stay"), side=[1, 3], counting=COUNTING)),
    ("start-covered", by_sets(2)),
    ("start-covered", by_sets(7, side=[1, 3], counting=COUNTING)),
    ("start-covered", by_sets(2, NARROW, layers=[["1f"]])),
    ("layers-nonempty", by_sets(9, layers=[["0"]])),
    ("layers-nonempty", by_sets(2, layers=[["1f", "20"]])),
    ("layers-closed", by_sets(3, layers=[["1f"]])),
    ("layers-closed", by_sets(2, layers=[["1"]])),
    ("layers-closed", by_sets(2, layers=[["1f", "1"]])),
    ("layers-closed", by_sets(2, layers=[["1"]], counting=COUNTING_NOTHING)),
    ("layers-closed", by_sets(3, layers=[["1f"], [], ["1e", "f"]])),
    ("layers-closed", by_sets(3, FLEEING, layers=[["1f"]])),
    ("no-poison", under(at_least(6, rule="visits"), poison=1)),
    ("no-poison", under(by_sets(2, layers=[["1f"]]), poison=1)),
    ("no-poison", under(by_sets(2, FLEEING, layers=[["1f"]]), poison=1)),
    ("no-poison", under(confined(2, [0, 1, 2], rule="visits"), poison=1)),
    ("no-hidden-states", under(at_least(6, rule="visits"), **ONE_HIDING_PLACE)),
    ("no-hidden-states", under(by_sets(2, layers=[["1f"]]), **ONE_HIDING_PLACE)),
    ("walk-length", under(escapes([[1]], None, [2], None), poison=1)),
    ("walk-legal", under(escapes([[1]], None, [2, 4], None), poison=1)),
    ("walk-legal", under(escapes([[1], [1]], None, [2, 3], None), jump=[2])),
    ("walk-unchecked", under(escapes([[1]], None, [2, 1], None), poison=1)),
    ("walk-unchecked", under(escapes([[1], [4]], None, [3, 2, 1], None), poison=2)),
    ("walk-unchecked", under(escapes([[0]], None, [3], None), **ONE_HIDING_PLACE)),
    ("capture", under(captures(SWEEP, 6), stay_at=[0])),
    # The bunny that is left comes back to a hole whose poison has worn off.
    ("capture", under(captures([[2], [4], [1], [1], [2]], 5), poison=1)),
    ("worst-case", under(captures(SWEEP, 6), poison=1)),
    ("evidence", under(captures(SWEEP, 6), hunter="walk")),
    ("evidence", walked(captures(SWEEP, 6), [[9]] * 6)),
    ("hunters-length", walked(captures(SWEEP, 6), SWEEP[:5])),
    ("hunters-length", walked(captures(SWEEP, 6), SWEEP, 0)),
    ("hunters-length", walked(captures(SWEEP, 6), [holes * 2 for holes in SWEEP])),
    ("hunters-length", walked(captures(SWEEP, 6, repeat_from=0), SWEEP)),
    ("hunters-length", walked(captures(SWEEP, 6, repeat_from=0), SWEEP, 6)),
    ("hunters-step", walked(captures([[4], *SWEEP], 7), [[4], *SWEEP])),
    ("hunters-step", walked(captures([[1], [2], [3]] * 2, 6), [[1], [2], [3]] * 2)),
    ("hunters-step", walked(captures([[1], [2], [3]], 6, repeat_from=0), [[1], [2], [3]], 0)),
    ("hunters-checks", walked(captures(SWEEP, 6), [[1]] * 6)),
    ("hunters-checks", walked(captures([*SWEEP, []], 6), [*SWEEP, [1]])),
    ("hunters-checks", walked(captures(SWEEP, 6, repeat_from=0), SWEEP, 5)),
    ("not-fleeing", under(at_least(2, FLEEING, rule="hideouts", hideouts=[[0, 1], [2, 3]]))),
    ("hideouts", by_hideouts(3, [[0, 1], [2, 3]])),
    ("hideouts", under(by_hideouts(2, [[0, 1], [2, 3]]), checks=2)),
    ("hideouts-closed", by_hideouts(3, [[0, 1], [2, 3], [4]])),
    ("hideouts-closed", by_hideouts(9, [[]])),
    ("hideouts-closed", under(by_hideouts(2, [[0, 1], [2, 3]]), start=[0])),
    ("hideouts-apart", by_hideouts(3, [[0, 1], [2, 3], [3, 4]])),
    ("hideouts-apart", by_hideouts(3, [[0, 1], [3, 4], [1, 2]])),
    ("evidence", by_hideouts(2, [[0, 1], [2, 5]])),
    ("hideouts-apart", under(by_hideouts(2, [[0, 1], [2, 3]]), **ONE_HIDING_PLACE)),
    ("confined-closed", confined(2, [0, 2, 4], rule="sets", layers=[["7"]])),
    ("confined-closed", under(confined(2, [0, 1, 2], rule="visits"), start=[4])),
    ("visits", confined(5, [0, 1, 2, 3], rule="visits")),
    ("evidence", confined(2, [0, 1, 2, 2], rule="visits")),
    ("evidence", confined(2, [0, 1, 2], rule="confined", holes=[0, 1, 2], bound=VISITS)),
    ("evidence", under(at_least(2, rule="trust me"))),
    ("no-poison", under(at_least(9, RING, rule="refuge", holes=[0, 1, 2, 3]), poison=1)),
    ("not-fleeing", under(confined(2, [0, 1, 2], rule="visits"), bunny="flee")),
    ("start-covered", by_positions(2, [])),
    ("start-covered", by_positions(2, [[["1f", [], [0]]]], hunter="walk")),
    ("layers-nonempty", by_positions(2, [[["0", [], None]]])),
    ("layers-nonempty", by_positions(2, [[["1f", ["20"], None]]], poison=2)),
    ("layers-closed", by_positions(3, [[["1f", [], None]]])),
    ("layers-closed", by_positions(2, [[["1", [], None]]])),
    ("evidence", by_positions(2, [[["1f", [], None]]], poison=2)),
    ("evidence", by_positions(2, [[["1f", [], None], ["1f", [], [0]]]])),
    ("evidence", by_positions(2, [[["1f", [], [0, 1]]]], hunter="walk")),
    ("evidence", by_positions(2, [[["1f", [], [1, 0]]]], hunter="walk", checks=2)),
    ("evidence", by_positions(2, [["1f"]])),
    ("evidence", by_positions(2, [[[*WHOLE_LINE, None]]])),
    ("evidence", by_positions(2, [[["1f", [0], None]]], poison=2)),
    ("evidence", by_positions(2, [[WHOLE_LINE, ["1f", [], [5]]]], hunter="walk")),
    ("costs-nonempty", by_costs(2, [["0", 9]])),
    ("costs-nonempty", by_costs(2, [["20", 1]])),
    ("costs-closed", by_costs(2, [["1", 2]])),
    ("costs-closed", by_costs(2, [["1", 1]])),
    ("costs-closed", by_costs(2, EACH_HOLE_COSTS_1, prices=[0, 0])),
    ("start-covered", by_costs(3, EACH_HOLE_COSTS_1)),
    ("evidence", by_costs(2, EACH_HOLE_COSTS_1, prices=[1, 0])),
    ("evidence", by_costs(2, EACH_HOLE_COSTS_1, prices=[1])),
    ("evidence", by_costs(2, EACH_HOLE_COSTS_1, prices=[-1, 1])),
    ("evidence", by_costs(2, [["1", -1]])),
    ("evidence", by_costs(2, [["1"]])),
    ("costs-closed", by_costs(2, [["1", 2], *EACH_HOLE_COSTS_1])),
    ("start-covered", by_costs(2, [[holes, 0] for holes, _ in EACH_HOLE_COSTS_1])),
    # Format 1 has none of the rules of format 2.
    ("evidence", by_costs(2, EACH_HOLE_COSTS_1) | {"format": "bunny-proof/1"}),
    ("evidence", by_hideouts(2, [[0, 1], [2, 3]]) | {"format": "bunny-proof/1"}),
    ("evidence", RING_IS_IMPOSSIBLE),
    ("evidence", RING_NEEDS_TWO),
    # Nothing in the evidence goes unchecked.
    ("evidence", walked(at_least(1), SWEEP)),
    ("evidence", under(at_least(2, **SAFE_EDGES, holes=[]))),
    ("evidence", under(at_least(9, RING, **CONFINED_TO_RING, layers=[]))),
    ("evidence", under(at_least(2, rule="positions", layers=[[WHOLE_LINE]], side=[]))),
    ("evidence", captures(SWEEP, 6) | {"evidence": {"bound": {"rule": "visits"}}}),
    ("evidence", captures(SWEEP, 6) | {"evidence": {"fewer_checks": {}}}),
    ("evidence", captures(SWEEP, 6) | {"evidence": {"hunters": {"rounds": SWEEP}}}),
    (
        "evidence",
        captures(SWEEP, 6, fewest_checks=True) | {"evidence": {"fewer_checks": {"rule": "visits"}}},
    ),
    ("evidence", at_least(1, note="trust me")),
    ("evidence", at_least(6, rule="visits", holes=[])),
    ("evidence", at_least(9, RING, rule="refuge", holes=[0, 1, 2, 3], layers=[])),
    ("evidence", by_sets(2, layers=[["1f"]], depth=9)),
    ("evidence", by_sets(6, side=[1, 3], counting=[COUNTING[0] | {"table": []}])),
    ("evidence", by_sets(6, side=[1, 3], counting=[COUNTING[0] | {"compressed": 1}])),
    ("evidence", by_costs(2, EACH_HOLE_COSTS_1, top=1)),
    ("refuge", at_least(1, rule="refuge", holes=[])),
    ("chains-ordered", chained([[2, 1]], STAR)),
    ("chains-ordered", chained([[0, 1], [1, 2]], STAR)),
    ("chains-start", chained([[1, 2]], Rules(STAR.graph, start=[0, 2]))),
    ("chains-fronts", chained([[0, 4], [3, 1]], order=[0, 3, 1, 4, 2])),
    ("chains-least", chained([[2, 0], [1, 3]], Rules(nx.path_graph(4)), [2, 1, 0, 3])),
    ("no-dead-ends", at_least(2, STUCK, rule="visits")),
    ("no-dead-ends", by_sets(2, STUCK, layers=[["7"]])),
    ("hideouts-closed", at_least(1, STUCK, rule="hideouts", hideouts=[[2]])),
    ("walk-unchecked", forged(STUCK, 1, {"kind": "escapes", "sequence": [[0]]}, {"walk": [2]})),
    # One check wins in 6 rounds, so the bound of 6 is too weak for a deadline of 6.
    (
        "visits",
        in_format_3(
            forged(LINE, 2, TOO_SOON | {"within": 6}, {"fewer_checks": {"rule": "visits"}})
        ),
    ),
]


def changed(part, **fields):
    proof = captures(SWEEP, 6)
    (proof[part] if part else proof).update(fields)
    return proof


NO_PROOFS = {
    "not bunny-proof/1, bunny-proof/2 or bunny-proof/3": [
        [],
        changed(None, format="bunny-proof/4"),
    ],
    'it has the field "statement", which is not checked': [changed(None, statement="All wins.")],
    "it has no evidence": [{k: v for k, v in captures(SWEEP, 6).items() if k != "evidence"}],
    "the game is not an object": [changed(None, game=None)],
    "the game has no holes": [changed(None, game={})],
    "it has no holes": [changed("game", holes=[])],
    'the game has the field "directed", which is not checked': [changed("game", directed=True)],
    'the game has the field "poison", which is not checked': [changed("game", poison=0)],
    "holes lists names": [changed("game", holes=holes) for holes in (10**9, [0, 1, 2, 3, 4.5])],
    "two holes have one name": [changed("game", holes=[0, 1, 2, 3, 3])],
    "moves has one list for each hole": [changed("game", moves=[[1], [0]])],
    "moves has lists of indices into holes": [
        changed("game", moves=[[1], [0], [1], [2], [to]]) for to in (-1, 5)
    ],
    "start has indices into holes": [changed("game", start=start) for start in ([], [True])],
    "checks is a whole number, at least 1": [changed("game", checks=k) for k in (0, 1.0)],
    "bunny is move, stay or flee": [changed("game", bunny=["move"])],
    f"a claim's kind is one of {checker.KINDS}, or in format 3 duel": [
        changed(None, claim=[]),
        changed("claim", kind="wins"),
    ],
    'the captures claim has the field "checks_needed", which is not checked': [
        changed("claim", checks_needed=1)
    ],
    'the shortest claim has the field "sequence", which is not checked': [
        changed("claim", kind="shortest")
    ],
    'the escapes claim has the field "rounds", which is not checked': [
        changed("claim", kind="escapes")
    ],
    "the at-least claim has no rounds": [changed(None, claim={"kind": "at-least"})],
    "states and hole_of come together": [under(TRUE[0], states=[1]), under(TRUE[0], hole_of=[0])],
    "two states have one name": [under(TRUE[0], states=[1] * 5, hole_of=[0] * 5)],
    "hole_of has indices into holes, or null": [under(TRUE[0], states=[1], hole_of=[5])],
    "hole_of has one entry for each state": [under(TRUE[0], states=[1], hole_of=[0, 0])],
    "moves has lists of indices into states": [under(TRUE[0], states=[1], hole_of=[0])],
    "jump has one or more whole numbers": [under(TRUE[0], jump=j) for j in ([], [-1], None, 2)],
    "stay_at has indices into holes": [under(TRUE[0], stay_at=holes) for holes in ([5], None)],
    "poison is a whole number": [under(TRUE[0], poison=rounds) for rounds in (-1, True, None)],
    "hunter is free or walk": [under(TRUE[0], hunter="fly")],
    "a bunny with hidden states cannot flee": [under(TRUE[0], bunny="flee", **ONE_HIDING_PLACE)],
    "hunters cannot walk in a game with hidden states": [
        under(TRUE[0], hunter="walk", **ONE_HIDING_PLACE)
    ],
    "checks_needed is from 1 to checks": [
        under(captures(SWEEP, 6, checks_needed=needed)) for needed in (0, 2, None)
    ],
    "a claim has fewest_checks or checks_needed, not both": [
        under(captures(SWEEP, 6, checks_needed=1, fewest_checks=True))
    ],
    "fewest_checks is true or false": [changed("claim", fewest_checks=1)],
    "rounds is a whole number up to 10,000,000": [
        changed("claim", rounds=rounds) for rounds in (-1, 10**7 + 1, None)
    ],
    "repeat_from is null or an index into sequence": [
        changed("claim", repeat_from=at) for at in (6, -1)
    ],
    "sequence has lists of holes": [
        changed("claim", sequence=sequence) for sequence in ([], [[5]], [[True]], [1, 2])
    ],
}

TRUE += duels.TRUE
FALSE += duels.FALSE
NO_PROOFS |= duels.NO_PROOFS
