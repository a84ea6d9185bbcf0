"""Helpers shared by the tests, and the rules of the game once more, by brute force."""

import json
import os
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path
from typing import get_args

import cvc5
import networkx as nx
import pytest
from hypothesis import strategies as st

from strategies.sequence import CheckSequence
from verifier import checker
from verifier.export.proof import proof_text
from verifier.model.game import Game
from verifier.model.rules import Bunny

ROOT = Path(__file__).parents[1]
BUNNY = (sys.executable, "-m", "verifier")
BUNNIES = get_args(Bunny)


def require_tool(name):
    """The path of an outside program. Without it the test is skipped, or fails in CI."""
    path = shutil.which(name)
    if path is None:
        if os.environ.get("BUNNY_REQUIRE_TOOLS") == "1":
            pytest.fail(f"{name} is not on PATH")
        pytest.skip(f"{name} is not on PATH, so the tests that need it did not run")
    return path


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def prose(self):
        """Standard output with its line wrapping undone."""
        return " ".join(self.out.split())


def bunny(*arguments):
    """Run the command line in this process."""
    from verifier.cli.main import run

    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = run([str(argument) for argument in arguments])
    return Outcome(code, out.getvalue(), err.getvalue())


def cvc5_answers(script):
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "script")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.split()


def accepted(verdict):
    """Whether the checker accepts the verdict's proof file."""
    return checker.check_bytes(proof_text(verdict).encode()).verdict == "proved"


class Rules:
    """The game on a networkx graph, written from its definition and nothing else.

    `hole_of` is a dictionary. `earlier` always lists the rounds before this one, oldest first.
    """

    def __init__(
        self, graph, bunny="move", start=None, *, jump=None, stay_at=(), poison=0, hunter="free",
        hole_of=None, dead_end="stay",
    ):  # fmt: skip
        self.graph, self.bunny = graph, bunny
        self.jump, self.stay_at, self.poison, self.hunter = jump, stay_at, poison, hunter
        self.hole_of, self.dead_end = hole_of, dead_end
        in_holes = [state for state in graph if self.hole(state) is not None]
        self.holes = sorted({self.hole(state) for state in in_holes}) if hole_of else list(graph)
        self.start = list(in_holes if start is None else start)
        self.distance = dict(nx.all_pairs_shortest_path_length(graph.to_undirected()))
        self.along_arcs = dict(nx.all_pairs_shortest_path_length(graph))

    @property
    def further(self):
        """The further rules that are chosen, as arguments of `Game`."""
        usual = {"jump": None, "stay_at": (), "poison": 0, "hunter": "free", "hole_of": None}
        usual["dead_end"] = "stay"
        return {name: getattr(self, name) for name in usual if getattr(self, name) != usual[name]}

    def __repr__(self):
        graph = f"{type(self.graph).__name__}({nx.to_dict_of_lists(self.graph)})"
        return f"Rules({graph}, {self.bunny!r}, {self.start}, **{self.further})"

    def game(self, checks=None):
        return Game(self.graph, checks=checks, bunny=self.bunny, start=self.start, **self.further)

    def hole(self, state):
        return state if self.hole_of is None else self.hole_of.get(state)

    def moves(self, state, checks):
        assert self.bunny in ("move", "stay", "flee")
        options = set(self.graph.adj[state])
        if self.jump is not None:
            options = {to for to, away in self.along_arcs[state].items() if away in self.jump}
        must_stay = not options and self.dead_end == "stay"
        if self.bunny == "stay" or self.hole(state) in self.stay_at or must_stay:
            options.add(state)
        if self.bunny == "flee" and checks:
            far = {v: min(self.distance[v].get(c, float("inf")) for c in checks) for v in options}
            options = {v for v in options if far[v] == max(far.values())}
        return options

    def poisoned(self, checks, earlier=()):
        played = [*earlier, checks]
        return set().union(*played[max(0, len(played) - self.poison) :])

    def step(self, states, checks, earlier=()):
        free = [state for state in states if self.hole(state) not in checks]
        landed = {to for state in free for to in self.moves(state, checks)}
        poisoned = self.poisoned(checks, earlier)
        return frozenset(to for to in landed if self.hole(to) not in poisoned)

    def escaping_walks(self, rounds):
        """Each has a state for each round and, with poison, one for the last landing."""
        walks = [(state,) for state in self.start]
        for at, checks in enumerate(rounds):
            walks = [(*w, to) for w in walks for to in self.step(w[-1:], checks, rounds[:at])]
        return walks if self.poison else list(dict.fromkeys(walk[:-1] for walk in walks))

    def worst_case(self, rounds, repeat_from=None):
        """The round by which every bunny is caught, or None."""
        states, at, played, lately, seen = frozenset(self.start), 0, 0, (), set()
        while states:
            at = repeat_from if at == len(rounds) else at
            if at is None or (at, states, lately) in seen:
                return None
            seen.add((at, states, lately))
            states, lately = self.step(states, rounds[at], lately), self._lately(lately, rounds[at])
            at, played = at + 1, played + 1
        return played

    def _lately(self, earlier, checks):
        """The rounds whose poison lasts into the next round."""
        return (*earlier, frozenset(checks))[1 - self.poison :] if self.poison > 1 else ()

    def is_escape(self, walk, rounds):
        if len(walk) != len(rounds) + (1 if self.poison else 0) or walk[0] not in self.start:
            return False
        for at, checks in enumerate(rounds):
            survivors = self.step([walk[at]], checks, rounds[:at])
            if not survivors or (at + 1 < len(walk) and walk[at + 1] not in survivors):
                return False
        return True

    def all_rounds(self, checks):
        return [c for size in range(checks + 1) for c in combinations(self.holes, size)]

    def placings(self, hunters, now=None):
        """Where so many walking hunters can be in the round after they are in `now`."""
        assert self.hunter == "walk"
        if now is None:
            return set(combinations_with_replacement(sorted(self.holes), hunters))
        return {tuple(sorted(p)) for p in product(*({at, *self.graph.adj[at]} for at in now))}

    def can_play(self, checks, rounds, repeat_from=None):
        """Whether the hunters can walk the sequence, if they have to."""
        if self.hunter == "free":
            return True
        placings, at, seen = frozenset([None]), 0, set()
        while placings and at is not None and (at, placings) not in seen:
            seen.add((at, placings))
            reached = {then for now in placings for then in self.placings(checks, now)}
            placings = frozenset(then for then in reached if set(then) == set(rounds[at]))
            at = repeat_from if at + 1 == len(rounds) else at + 1
        return bool(placings)

    def fewest_rounds(self, checks):
        """Plain breadth-first search; None if no sequence wins."""
        layer, seen, played = {(frozenset(self.start), (), None)}, set(), 0
        while layer:
            if any(not states for states, _, _ in layer):
                return played
            seen |= layer
            layer = {after for position in layer for after in self._after(position, checks)} - seen
            played += 1
        return None

    def _after(self, position, checks):
        states, lately, hunters = position
        is_free = self.hunter == "free"
        for holes in self.all_rounds(checks) if is_free else self.placings(checks, hunters):
            left = self.step(states, holes, lately)
            yield left, self._lately(lately, holes), None if is_free else holes


def forged(game_rules, checks, claim, evidence):
    """A proof file's content, made without the product."""
    states, holes, graph = list(game_rules.graph), game_rules.holes, game_rules.graph
    game = {
        "holes": holes,
        "moves": [[states.index(to) for to in graph.adj[state]] for state in states],
        "checks": checks,
        "bunny": game_rules.bunny,
        "start": [states.index(state) for state in game_rules.start],
        **game_rules.further,
    }
    if "jump" in game:
        game["jump"] = list(game_rules.jump)
    if "stay_at" in game:
        game["stay_at"] = [holes.index(hole) for hole in game_rules.stay_at]
    if "hole_of" in game:
        own_holes = map(game_rules.hole, states)
        game["states"] = states
        game["hole_of"] = [None if hole is None else holes.index(hole) for hole in own_holes]
    version = 2 if game_rules.further else 1
    if "dead_end" in game:
        version = 3
    return {"format": f"bunny-proof/{version}", "game": game, "claim": claim, "evidence": evidence}


def small_graphs(most_holes):
    return [graph for graph in nx.graph_atlas_g() if 1 <= len(graph) <= most_holes]


def altered_tree(chance, size, most_added, share_lost):
    """A random tree with arcs added and taken away, and a start for it."""
    graph = nx.random_labeled_tree(size, seed=chance)
    graph = graph.to_directed() if chance.random() < 0.4 else graph
    added = range(chance.randint(0, most_added))
    graph.add_edges_from(chance.choices(range(size), k=2) for _ in added)
    graph.remove_edges_from([edge for edge in graph.edges if chance.random() < share_lost])
    return graph, chance.choice([None, chance.sample(range(size), chance.randint(1, size))])


@st.composite
def rules(draw, most_holes=6, bunnies=BUNNIES):
    """Games of every sort: directed, looped, disconnected, with a narrowed start."""
    size = draw(st.integers(1, most_holes))
    hole = st.integers(0, size - 1)
    graph = nx.empty_graph(size, draw(st.sampled_from([nx.Graph, nx.DiGraph])))
    if draw(st.booleans()):
        graph.add_edges_from((v, draw(st.integers(0, v - 1))) for v in range(1, size))
    graph.add_edges_from(draw(st.lists(st.tuples(hole, hole), max_size=2 * size)))
    start = draw(st.none() | st.lists(hole, min_size=1, unique=True))
    return Rules(graph, draw(st.sampled_from(bunnies)), start)


@st.composite
def sequences(draw, holes, most_rounds=8, most_checks=2, repeating=True):
    one_round = st.lists(st.sampled_from(list(holes)), max_size=most_checks, unique=True)
    rounds = draw(st.lists(one_round.map(tuple), min_size=1, max_size=most_rounds))
    repeat_from = draw(st.none() | st.integers(0, len(rounds) - 1)) if repeating else None
    return CheckSequence(tuple(rounds), repeat_from)
