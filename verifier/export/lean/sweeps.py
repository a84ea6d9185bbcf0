"""A claim for every N about a strategy of sweeps and waits on a line, as a Lean theorem.

Lean decides such a claim by itself, with Bunny/AllLines.lean, and needs no invariant. It checks
this file several times as fast as one that carries the library of invariants.
"""

from strategies.errors import InputError
from strategies.legs import LoopLeg, LoopStrategy
from strategies.linear import Linear
from verifier.api.prove.claims import Claim
from verifier.export.lean.document import document, integer_literal, list_literal, rounds_term
from verifier.smt.sizes import PARITIES

# Lean splits N into ranges, and follows every leg once for each range, so its work is legs times
# ranges. Any strategy has about ten ranges, and each different sweep adds about one.
_MAX_WORK = 12_000
_RANGES_OF_ANY_STRATEGY = 10


def sweeps_to_lean(
    claim: Claim, strategy: LoopStrategy, legs_played: int, bound: Linear, summary: str
) -> str:
    """A Lean file stating that the strategy wins within `bound` rounds on each line of the claim.

    The proof follows so many legs. Nothing is checked here: Lean rejects a claim that is false.
    """
    turns = strategy.cycles_begun(legs_played)
    _require_manageable(strategy, len(strategy.prefix) + turns * len(strategy.cycle))
    first_of_each_parity = [span.first for span in claim.sizes.spans]
    premises = f"(large : {claim.first_holes} ≤ N)"
    if claim.where:
        premises += f" ({claim.where} : N % 2 = {PARITIES.index(claim.where)})"
    board = f"(line N (base := {claim.base}))"
    plan = f"""\
noncomputable def plan : Plan where
  base := {claim.base}
  first := {list_literal([_leg_data(leg) for leg in strategy.prefix])}
  cycle := {list_literal([_leg_data(leg) for leg in strategy.cycle])}
  turns := {turns}
  bound := ⟨{bound.slope}, {bound.offset}⟩"""
    slope, offset = integer_literal(bound.slope), integer_literal(bound.offset)
    theorem = f"""\
/-- {summary} -/
theorem catches (N : Nat) {premises} :
    {board}.CatchesWithin (strategy N) ({rounds_term(bound)}) := by
  have same : strategy N = plan.sequence N := rfl
  exact same ▸ plan.catchesWithin {first_of_each_parity} (by decide +kernel) (by simp; omega)
    (show {slope} * (N : Int) + {offset} ≤ _ by omega)"""
    declarations = [
        _definition(strategy),
        f"/-- The strategy again, as data for the proof. -/\n{plan}",
        theorem,
    ]
    return document(summary, "AllLines", declarations, ["catches"])


def _require_manageable(strategy: LoopStrategy, legs: int) -> None:
    written = {leg.sweep_ends() for leg in strategy.prefix + strategy.cycle}
    sweeps = sum(ends is not None and ends[0] != ends[1] for ends in written)
    most = _MAX_WORK // (sweeps + _RANGES_OF_ANY_STRATEGY)
    if max(legs, len(strategy.prefix) + len(strategy.cycle)) > most:
        raise InputError(
            f"the strategy is too long for a Lean file: with {sweeps:,} different sweeps, "
            f"Lean can follow {most:,} sweeps, single holes and waits in all"
        )


def _definition(strategy: LoopStrategy) -> str:
    def rounds(legs: tuple[LoopLeg, ...]) -> str:
        return f"(List.flatten {list_literal([_leg_rounds(leg) for leg in legs])})"

    if strategy.cycle:
        body = f"repeating {rounds(strategy.prefix)}\n    {rounds(strategy.cycle)}"
    else:
        body = f"once {rounds(strategy.prefix)}"
    return f"noncomputable def strategy (N : Nat) : Sequence Int :=\n  {body}"


def _leg_rounds(leg: LoopLeg) -> str:
    ends = leg.sweep_ends()
    if ends is None:
        return "wait"
    return f"sweep {_end(ends[0])} {_end(ends[1])}"


def _end(end: Linear) -> str:
    if end.slope == 0:
        return integer_literal(end.offset)
    return f"(N - {integer_literal(-end.offset)})" if end.offset else "N"


def _leg_data(leg: LoopLeg) -> str:
    ends = leg.sweep_ends()
    if ends is None:
        return ".wait"
    return f".sweep ({_end_data(ends[0])}) ({_end_data(ends[1])})"


def _end_data(end: Linear) -> str:
    if end.slope == 1:
        return f".fromN {integer_literal(-end.offset)}"
    return f".fixed {integer_literal(end.offset)}"
