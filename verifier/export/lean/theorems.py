"""What `prove` proved, as a Lean theorem with the bound that it printed."""

from verifier.api.claims import Argument, Claim, HoldsForAll
from verifier.export.lean.invariants import Statement, invariant_to_lean
from verifier.export.lean.lines import theorem_to_lean
from verifier.smt.invariants.deciding import winning_cases
from verifier.smt.sizes import PARITIES

_ABOUT_FLEEING = (
    " The claim was about a bunny that flees. This file proves the stronger claim for a bunny that"
    " may take any move: the moves of one that flees are among those."
)


def proved_to_lean(verdict: HoldsForAll) -> str:
    claim, argument = verdict.claim, verdict.argument
    remark = _ABOUT_FLEEING if claim.bunny == "flee" else ""
    if isinstance(argument, Argument):
        # Lean's proof about sweeps has one bound for all N. To state exceptions to the bound, look
        # for an invariant. If there is none, the file states the bound that has no exceptions.
        cases = None
        if verdict.exceptions and claim.program is not None:
            cases = winning_cases(claim.arena(), claim.program, claim.sizes)
        if cases is None:
            strategy, turns = argument.strategy, argument.unrollings
            return theorem_to_lean(
                strategy, claim.first_holes, claim.where, turns, verdict.bound, remark
            )
    else:
        cases = list(argument.cases)
    statement = Statement(
        _summary(verdict) + remark,
        claim.first_holes,
        _conditions(claim),
        verdict.usual_bound or verdict.bound,
        verdict.exceptions,
    )
    return invariant_to_lean(claim.arena(), cases, statement)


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
