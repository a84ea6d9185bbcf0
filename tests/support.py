"""Helpers shared by the tests, and the rules of the game once more, by brute force."""

import json
import os
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from itertools import combinations, pairwise
from pathlib import Path

import cvc5
import networkx as nx
import pytest
from hypothesis import strategies as st

from strategies.sequence import CheckSequence
from verifier import checker
from verifier.export.proof import proof_text
from verifier.game import Game

ROOT = Path(__file__).parents[1]
BUNNY = (sys.executable, "-m", "verifier")
BUNNIES = ("move", "stay", "flee")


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
    """The game on a networkx graph, written from its definition and nothing else."""

    def __init__(self, graph, bunny="move", start=None):
        self.graph, self.bunny = graph, bunny
        self.start = list(graph if start is None else start)
        self.distance = dict(nx.all_pairs_shortest_path_length(graph.to_undirected()))

    def __repr__(self):
        kind = type(self.graph).__name__
        return f"Rules({kind}({nx.to_dict_of_lists(self.graph)}), {self.bunny!r}, {self.start})"

    def game(self, checks=None):
        return Game(self.graph, checks=checks, bunny=self.bunny, start=self.start)

    def moves(self, hole, checks):
        options = set(self.graph.adj[hole]) or {hole}
        if self.bunny == "stay":
            options.add(hole)
        if self.bunny == "flee" and checks:
            far = {v: min(self.distance[v].get(c, float("inf")) for c in checks) for v in options}
            options = {v for v in options if far[v] == max(far.values())}
        return options

    def step(self, holes, checks):
        return frozenset(v for u in holes if u not in checks for v in self.moves(u, checks))

    def escaping_walks(self, rounds):
        walks = [(hole,) for hole in self.start if hole not in rounds[0]]
        for before, checks in pairwise(rounds):
            walks = [(*w, v) for w in walks for v in self.moves(w[-1], before) if v not in checks]
        return walks

    def worst_case(self, rounds, repeat_from=None):
        """The round by which every bunny is caught, or None."""
        holes, at, played, seen = frozenset(self.start), 0, 0, set()
        while holes:
            at = repeat_from if at == len(rounds) else at
            if at is None or (at, holes) in seen:
                return None
            seen.add((at, holes))
            holes, at, played = self.step(holes, rounds[at]), at + 1, played + 1
        return played

    def is_escape(self, walk, rounds):
        return (
            len(walk) == len(rounds)
            and walk[0] in self.start
            and all(hole not in checks for hole, checks in zip(walk, rounds, strict=True))
            and all(b in self.moves(a, c) for a, b, c in zip(walk, walk[1:], rounds, strict=False))
        )

    def all_rounds(self, checks):
        return [c for size in range(checks + 1) for c in combinations(self.graph, size)]

    def fewest_rounds(self, checks):
        """Plain breadth-first search; None if no sequence wins."""
        layer, seen, played = {frozenset(self.start)}, set(), 0
        while layer:
            if frozenset() in layer:
                return played
            seen |= layer
            layer = {self.step(s, c) for s in layer for c in self.all_rounds(checks)} - seen
            played += 1
        return None


def forged(game_rules, checks, claim, evidence):
    """A proof file's content, made without the product."""
    holes, graph = list(game_rules.graph), game_rules.graph
    game = {
        "holes": holes,
        "moves": [[holes.index(to) for to in graph.adj[hole]] for hole in holes],
        "checks": checks,
        "bunny": game_rules.bunny,
        "start": [holes.index(hole) for hole in game_rules.start],
    }
    return {"format": "bunny-proof/1", "game": game, "claim": claim, "evidence": evidence}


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
