"""The fewest rounds on a line: Lean, the search and the page agree."""

import networkx as nx
import pytest

from bunnyproof import Game, shortest
from tests.docs.markdown import blocks, quoted, table_rows
from tests.docs.test_claims import listed_rounds
from tests.export.lean_support import LIBRARY
from tests.line_formula import line_rounds
from tests.support import ROOT

PAGE = ROOT / "proofs" / "lines.md"
THEOREMS = ["fewest_rounds_on_line", "fewest_rounds_on_any_line", "oeis_A301337", "oeis_A301426"]
# The terms that Dmitry Kamenetsky's OEIS entries list, from one hole on.
OEIS_TERMS = {
    "A301337": [1, 1, 2, 2, 2, 3, 4, 4, 6, 6, 6, 7, 8, 8, 10, 10, 10, 11, 12, 12],
    "A301426": [1, 1, 1, 2, 2, 2, 2, 3, 4, 4, 4, 4, 5, 6, 6, 6, 6, 7, 8, 8],
}
CHECKS_IN_LEAN = range(1, 13)


def values_claim(name, function, values):
    """Lean text which says that `function` has these values, from 3 holes on."""
    return (
        f"theorem {name} : (List.range' 3 {len(values)}).map ({function}) = {values} := by\n"
        "  decide +kernel\n"
        f"#print axioms {name}\n"
    )


@pytest.fixture(scope="module")
def reports(ask_library):
    parts = {theorem: f"#print axioms Bunny.{theorem}\n" for theorem in THEOREMS}
    for checks in CHECKS_IN_LEAN:
        values = [line_rounds(holes, checks) for holes in range(3, 101)]
        parts[checks] = values_claim(f"with{checks}", f"Bunny.lineRounds · {checks}", values)
    for entry, terms in OEIS_TERMS.items():
        parts[entry] = values_claim(entry, f"fun n : Nat => Bunny.formula{entry} n", terms[2:])
    parts["wrong"] = values_claim("wrong", "Bunny.lineRounds · 2", [2, 2, 2, 4])
    return ask_library(parts)


@pytest.mark.parametrize("theorem", THEOREMS)
def test_lean_proves_it_from_the_standard_axioms(reports, theorem):
    reports[theorem].assert_accepted()


@pytest.mark.parametrize("checks", CHECKS_IN_LEAN)
def test_the_formula_in_lean_has_the_same_values(reports, checks):
    reports[checks].assert_accepted()


def test_lean_rejects_a_wrong_value(reports):
    reports["wrong"].assert_false()


@pytest.mark.parametrize("entry", OEIS_TERMS)
def test_the_conjecture_in_lean_gives_the_published_terms(reports, entry):
    reports[entry].assert_accepted()


@pytest.mark.parametrize("checks", range(1, 7))
def test_the_search_agrees_with_the_formula(checks):
    # From 3 holes to 4k + 4, every remainder comes with both an odd and an even number of holes.
    sizes = range(3, max(21, 4 * checks + 5))
    found = [shortest(Game(nx.path_graph(holes), checks=checks)).rounds for holes in sizes]
    assert found == [line_rounds(holes, checks) for holes in sizes]


@pytest.mark.parametrize("checks", [2, 3, 4])
def test_the_values_on_the_page_agree_with_the_formula(checks):
    assert listed_rounds(checks)[2:] == [line_rounds(holes, checks) for holes in range(3, 201)]


def lean_source(file):
    return (LIBRARY / "Bunny" / "Lines" / f"{file}.lean").read_text(encoding="utf-8")


def test_the_page_quotes_the_library():
    (quotation,) = blocks(PAGE, "lean")
    formula, theorem = quotation.strip().split("\n\n")
    assert f"{formula}\n\n" in lean_source("Formula")
    assert f"{theorem} :=" in lean_source("Fewest")


def test_the_page_gives_the_file_of_each_name():
    steps = [row for row in table_rows(PAGE) if row[1].startswith("`")]
    assert steps
    for _, names, file in steps:
        source = lean_source(file)
        for name in quoted(names):
            assert f"theorem {name} " in source or f"def {name} " in source, name
