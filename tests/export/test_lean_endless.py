"""Play without end: the endless lines, and what "no sequence guarantees capture" means."""

import pytest

from tests.docs.markdown import blocks
from tests.export.lean_support import LIBRARY, run_lean
from tests.support import ROOT, require_tool
from verifier.lean_checker.library import IMPORT, with_imports

THEOREMS = ["endless_line_one_check_fails", "endless_line_two_checks_win", "one_end_one_check_wins"]
FIRST_ROUNDS = """
theorem firstRounds :
    (List.range 14).map Bunny.countdown = [0, 2, 1, 0, 8, 7, 6, 5, 4, 3, 2, 1, 0, 26] := by decide
#print axioms firstRounds
"""
# `claim.Holds game` is the conclusion of `check_sound`.
NO_ENDLESS_WIN = """
open Bunny in
theorem noEndlessWin {game : GameFile} {claim : Claim} {k : Nat} (holds : claim.Holds game)
    (claimed : (k < claim.checksNeeded ∧ claim.within = none) ∨
      (claim.kind = .impossible ∧ k = game.checks))
    (checks : Sequence Nat) (allowed : ∀ rounds, game.variant.Allows k checks rounds) :
    ¬ game.variant.Catches checks := by
  obtain ⟨kind, fewer⟩ := holds
  obtain ⟨tooFew, noDeadline⟩ | ⟨impossible, rfl⟩ := claimed
  · rw [noDeadline] at fewer
    exact (fewer k tooFew).2 checks allowed
  · rw [impossible] at kind
    exact kind.2 checks allowed
#print axioms noEndlessWin
"""


@pytest.fixture(scope="module")
def reports(ask_library):
    parts = {theorem: f"#print axioms Bunny.{theorem}\n" for theorem in THEOREMS}
    return ask_library(parts | {"first rounds": FIRST_ROUNDS})


@pytest.mark.parametrize("name", [*THEOREMS, "first rounds"])
def test_lean_proves_it_from_the_standard_axioms(reports, name):
    reports[name].assert_accepted()


@pytest.mark.lean
def test_the_checkers_theorem_rules_out_endless_sequences(tmp_path):
    # Json comes first, since its import of Std must begin the file.
    modules = with_imports(["Statement.Json", "Statement.Meaning"])
    parts = {"meaning": IMPORT.sub("", "".join(modules.values())), "claim": NO_ENDLESS_WIN}
    reports = run_lean([require_tool("lean")], tmp_path / "Endless.lean", parts)
    reports["claim"].assert_accepted()


def test_the_page_quotes_the_boards_and_the_theorems_as_lean_has_them():
    (quotation,) = blocks(ROOT / "proofs" / "endless.md", "lean")
    source = (LIBRARY / "Bunny" / "EndlessLines.lean").read_text(encoding="utf-8")
    for piece in quotation.strip().split("\n\n"):
        assert f"{piece}\n\n" in source or f"{piece} := by" in source
    assert all(theorem in quotation for theorem in THEOREMS)
