"""What `verify` found on one board, as Lean theorems."""

from itertools import islice
from math import lcm

from strategies.errors import InputError
from strategies.sequence import Hole, unroll
from verifier.export.lean.definitions import (
    Numbers,
    capture_theorems,
    game_definition,
    hole_numbers,
    holes_literal,
    legend,
    numbered_arcs,
    require_exportable,
    require_replayable,
    sequence_definition,
    width_theorem,
)
from verifier.export.lean.document import document
from verifier.model.verdict import Captures, Escapes, Verdict


def verdict_to_lean(verdict: Verdict) -> str:
    """A Lean file stating a proved or refuted verdict of `verify` in terms of walks.

    Nothing is checked here: Lean rejects the file if the verdict is wrong.
    """
    if not isinstance(verdict, Captures | Escapes):
        raise InputError(
            "a Lean file needs a sequence that verify has proved or refuted, "
            f"and this answer is {type(verdict).__name__} ({verdict.word})"
        )
    game, sequence = verdict.game, verdict.sequence
    require_exportable(game)
    numbers = hole_numbers(game)
    arcs = numbered_arcs(game, numbers)
    walk_length = _walk_length(verdict) if isinstance(verdict, Escapes) else 0
    played = verdict.rounds if isinstance(verdict, Captures) else walk_length
    require_replayable(game, arcs, sequence, played, walk_length)

    if isinstance(verdict, Captures):
        module = "Reach"
        theorems = capture_theorems(verdict.rounds, verdict.within)
        rounds = verdict.within or verdict.rounds
        summary = f"The sequence catches every bunny within {rounds} rounds."
    else:
        module = "Replay"
        if sequence.repeat_from is not None and verdict.within is None:
            theorems = _endless_escape(verdict, numbers)
        else:
            theorems = _finite_escape(verdict, numbers)
        how_long = "for ever" if verdict.within is None else f"for {verdict.within} rounds"
        summary = f"A bunny can avoid every check of the sequence {how_long}."
    claim = [
        legend(game, numbers),
        game_definition(game, numbers, arcs),
        sequence_definition(sequence, numbers),
        width_theorem(sequence.width),
        *theorems.values(),
    ]
    return document(summary, module, claim, ["checks_a_round", *theorems])


def _walk_length(verdict: Escapes) -> int:
    """The rounds to replay: all that are claimed, or until walk and sequence repeat in step."""
    sequence, within = verdict.sequence, verdict.within
    if sequence.repeat_from is None:
        return len(sequence) if within is None else min(len(sequence), within)
    if within is not None:
        return within
    loop_start = verdict.loop_start or 0
    period = lcm(len(verdict.walk) - loop_start, len(sequence) - sequence.repeat_from)
    return max(loop_start, sequence.repeat_from) + period


def _replayed(verdict: Escapes) -> list[Hole]:
    return list(islice(unroll(verdict.walk, verdict.loop_start), _walk_length(verdict)))


def _endless_escape(verdict: Escapes, numbers: Numbers) -> dict[str, str]:
    walk = _replayed(verdict)
    # From this round on, both the walk and the sequence repeat.
    cut = max(verdict.loop_start or 0, verdict.sequence.repeat_from or 0)
    return {
        "escapes": f"""\
noncomputable def walk : Nat → Nat := repeating
  {holes_literal(walk[:cut], numbers)}
  {holes_literal(walk[cut:], numbers)}

/-- The walk is legal, and no check ever meets it. -/
theorem escapes : game.Escape sequence walk :=
  escape_of_replay (by decide +kernel)""",
        "refuted": "theorem refuted : ¬ game.Catches sequence :=\n  escapes.not_catches",
    }


def _finite_escape(verdict: Escapes, numbers: Numbers) -> dict[str, str]:
    rounds = _walk_length(verdict)
    within = verdict.within
    # Two Lean terms: no check meets the walk, and so the sequence does not catch every bunny.
    missed = "fun t early => (route t early).2"
    escapes = f"(escape_of_survives legal ({missed}) (by decide +kernel)).not_catches"
    # The list needs a hole even if no round is replayed.
    route = _replayed(verdict) or verdict.game.start[:1]
    if within is None:
        claim = "Catches sequence"
        proof = escapes
    elif within > rounds:
        # The sequence ends before the deadline, so it fails by never catching this bunny at all.
        claim = f"CatchesWithin sequence {within}"
        proof = f"mt (·.catches)\n    {escapes}"
    else:
        claim = f"CatchesWithin sequence {within}"
        proof = f"fun catches => Game.catchesWithin_iff.1 catches _ legal {missed}"
    return {
        "survives": f"""\
noncomputable def holes : Nat → Nat := repeating
  {holes_literal(route, numbers)} []

/-- A walk goes through these holes, and no check meets it in {rounds} rounds. -/
theorem survives : ∃ walk, game.Walk walk ∧
    ∀ t, t < {rounds} → walk t = holes t ∧ walk t ∉ sequence t :=
  survives_of_replay (by decide +kernel)""",
        "refuted": f"""\
theorem refuted : ¬ game.{claim} := by
  obtain ⟨_, legal, route⟩ := survives
  exact {proof}""",
    }
