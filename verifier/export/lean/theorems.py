"""What `prove` proved, as a Lean theorem with the bound that it printed."""

from verifier.api.prove.claims import Claim, HoldsForAll
from verifier.export.lean.invariants import Statement, invariant_to_lean
from verifier.export.lean.sweeps import sweeps_to_lean
from verifier.smt.sizes import PARITIES

_ABOUT_FLEEING = (
    " The claim was about a bunny that flees. This file proves the stronger claim for a bunny that"
    " may take any move: the moves of one that flees are among those."
)


def proved_to_lean(verdict: HoldsForAll) -> str:
    claim, argument = verdict.claim, verdict.argument
    summary = _summary(verdict)
    if claim.bunny == "flee":
        summary += _ABOUT_FLEEING
    # Lean's proof about sweeps has one bound for all N, so it cannot state exceptions.
    if argument.catches is not None and not verdict.exceptions:
        strategy = argument.cases[0].strategy
        legs_played = max(len(case.legs) for case in argument.cases)
        return sweeps_to_lean(claim, strategy, legs_played, verdict.bound, summary)
    statement = Statement(
        summary,
        claim.first_holes,
        _conditions(claim),
        verdict.usual_bound or verdict.bound,
        verdict.exceptions,
    )
    return invariant_to_lean(argument.arena, argument.cases, statement)


def _conditions(claim: Claim) -> list[tuple[int, int]]:
    conditions = [(claim.boards.rows, 0)] if claim.boards.rows > 1 else []
    if claim.where is not None:
        conditions.append((2, PARITIES.index(claim.where)))
    return conditions


def _summary(verdict: HoldsForAll) -> str:
    claim = verdict.claim
    rows = f" in {claim.boards.rows} rows" if claim.boards.rows > 1 else ""
    kind = f"{claim.where} N" if claim.where else "N"
    slower = [f"N = {holes} takes {rounds}" for holes, rounds in verdict.exceptions.items()]
    exceptions = f", except that {' and '.join(slower)}" if slower else ""
    return (
        f"The strategy catches every bunny on a {claim.boards.noun} of N holes{rows}, for every"
        f" {kind} from {claim.first_holes} on, within {verdict.usual_bound or verdict.bound}"
        f" rounds{exceptions}."
    )
