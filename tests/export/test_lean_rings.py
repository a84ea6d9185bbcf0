"""The fewest rounds on rings and against a bunny that may stay: Lean, the search and the pages."""

from fractions import Fraction
from math import ceil

import networkx as nx
import pytest

from bunnyproof import Game, shortest
from tests.docs.markdown import blocks
from tests.export.lean_support import LIBRARY
from tests.support import ROOT

THEOREMS = [
    "fewest_rounds_on_ring",
    "ringRounds_eq_one",
    "fewest_rounds_against_staying",
    "stayingRounds_eq_one",
    "staying_escape",
    "staying_never_won",
]


def staying_rounds(holes, checks):
    """The formula of proofs/staying.md."""
    if holes == 1:
        return 1
    return ceil(Fraction(holes - 1, checks - 1))


def ring_rounds(holes, checks):
    """The formula of proofs/rings.md."""
    if (holes - 2) % (2 * (checks - 1)) == 0:
        return (holes - 2) // (checks - 1)
    return ceil(Fraction(holes - 1, checks - 1))


def values_claim(lean_formula, python_formula, fewest_holes):
    """Lean text: the two formulas agree on 40 sizes of board, with 2 to 9 checks."""
    sizes = list(range(fewest_holes, fewest_holes + 40))
    check_counts = list(range(2, 10))
    table = [[python_formula(holes, checks) for holes in sizes] for checks in check_counts]
    return (
        f"theorem {lean_formula}_values :\n"
        f"    {check_counts}.map (fun k => {sizes}.map (Bunny.{lean_formula} · k)) =\n"
        f"      {table} := by\n"
        "  decide +kernel\n"
        f"#print axioms {lean_formula}_values\n"
    )


@pytest.fixture(scope="module")
def reports(ask_library):
    parts = {theorem: f"#print axioms Bunny.{theorem}\n" for theorem in THEOREMS}
    parts["ringRounds"] = values_claim("ringRounds", ring_rounds, fewest_holes=3)
    parts["stayingRounds"] = values_claim("stayingRounds", staying_rounds, fewest_holes=1)
    return ask_library(parts)


@pytest.mark.parametrize("theorem", THEOREMS)
def test_lean_proves_it_from_the_standard_axioms(reports, theorem):
    reports[theorem].assert_accepted()


@pytest.mark.parametrize("formula", ["ringRounds", "stayingRounds"])
def test_the_formula_in_lean_has_the_same_values(reports, formula):
    reports[formula].assert_accepted()


@pytest.mark.parametrize("checks", range(2, 7))
def test_the_search_agrees_on_rings(checks):
    for holes in range(3, 17):
        found = shortest(Game(nx.cycle_graph(holes), checks=checks))
        assert found.rounds == ring_rounds(holes, checks), f"{holes} holes"


@pytest.mark.parametrize("checks", range(2, 7))
def test_the_search_agrees_against_a_staying_bunny(checks):
    for holes in range(1, 17):
        found = shortest(Game(nx.path_graph(holes), checks=checks, bunny="stay"))
        assert found.rounds == staying_rounds(holes, checks), f"{holes} holes"


@pytest.mark.parametrize("holes", range(2, 9))
def test_the_search_needs_a_second_check_against_a_staying_bunny(holes):
    assert shortest(Game(nx.path_graph(holes), bunny="stay")).checks == 2


@pytest.mark.parametrize(("page", "folder"), [("rings.md", "Rings"), ("staying.md", "Staying")])
def test_the_page_quotes_the_formula_and_the_theorem_as_lean_has_them(page, folder):
    (quotation,) = blocks(ROOT / "proofs" / page, "lean")
    formula, theorem = quotation.strip().split("\n\n")
    sources = LIBRARY / "Bunny" / folder
    assert f"{formula}\n\n" in (sources / "Formula.lean").read_text(encoding="utf-8")
    assert f"{theorem} := by" in (sources / "Theorems.lean").read_text(encoding="utf-8")
