"""Does a strategy guarantee capture on every board of a family, such as every line of N holes?"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil

from strategies.errors import InputError
from strategies.lines import OutsideFragment, line_strategy
from strategies.notation.syntax import Program
from strategies.sweeps import Linear
from verifier.api.claims import (
    Argument,
    Catch,
    Claim,
    FailsForSome,
    HoldsForAll,
    Invariant,
    Parity,
    Theorem,
    Unsettled,
)
from verifier.api.reading_claims import read_claim
from verifier.api.trials import (
    Progress as Progress,
    agreed,
    cross_check,
    try_in_order,
    verify_board,
)
from verifier.game import Bunny
from verifier.smt.bounds import Capture, tidied, usual_bound
from verifier.smt.sizes import PARITIES, Sizes, Span, grouped
from verifier.verdict import Escapes, LimitReached
from verifier.work import Budget

DEFAULT_SECONDS = 60.0
# An invariant is cross-checked on so many of the small boards, and then on its endless cases.
_FIRST_BOARDS = 8


@dataclass(frozen=True)
class _Settled:
    """What z3 has confirmed of a bunny that may take any move.

    Each N of the claim is in exactly one of `holds`, `fails` and `open`.
    """

    captures: Sequence[Capture] = ()
    fails: Sizes = field(default_factory=Sizes)
    open: Sizes = field(default_factory=Sizes)
    # Why some N are open.
    obstacle: str | None = None
    # A bound on rounds for every N. It is set only if no N fails and none is open.
    bound: Linear | None = None
    argument: Argument | Invariant | None = None

    @property
    def holds(self) -> Sizes:
        return Sizes.of(span for _, span in self.captures)


def prove(
    text: str,
    *,
    first_holes: int | None = None,
    where: Parity | None = None,
    bunny: Bunny = "move",
    checks: int | None = None,
    base: int | None = None,
    progress: Progress | None = None,
    on: str = "path",
    jump: int | Iterable[int] | None = None,
    stay_at: str | Iterable[int | str] | None = None,
    poison: int = 0,
    time_limit: float = DEFAULT_SECONDS,
) -> Theorem:
    """Decide whether the strategy catches every bunny on every board of N holes.

    The boards are lines, unless `on` is "cycle" or a grid such as "grid:2xC". N runs from
    `first_holes`, by default 3 or the first N at which the strategy's holes exist, and is even or
    odd if `where` says so. `stay_at` may name holes by N, as in "1, N". `time_limit` is for the
    search for an invariant and its confirmation. What neither method settles is refuted if a small
    N fails, and is otherwise Unknown.
    """
    claim = read_claim(
        text,
        first_holes,
        where,
        bunny,
        checks,
        base,
        on=on,
        jump=jump,
        stay_at=stay_at,
        poison=poison,
    )
    progress = progress or (lambda status: None)
    settled = _settle(claim, time_limit, progress)
    if settled.bound is not None and settled.argument is not None:
        tried = _cross_check(claim, settled, progress)
        usual, exceptions = usual_bound(settled.captures)
        return HoldsForAll(claim, settled.bound, settled.argument, _sizes(tried), usual, exceptions)

    in_doubt = Sizes.of(settled.fails.spans + settled.open.spans)
    smallest = next(iter(in_doubt))
    # A bunny that flees may be caught where z3's bunny escapes, so only `verify` can refute then.
    if smallest in settled.open or bunny == "flee":
        _cross_check(claim, settled, progress)
        return _by_trial(claim, settled, in_doubt, progress)

    # z3 has shown that the smallest N in doubt fails. `verify` gives the escape, if it can.
    tried = _cross_check(claim, settled, progress, leave_out=smallest)
    verdict = agreed(claim, settled.captures, smallest, progress)
    escape = verdict if isinstance(verdict, Escapes) else None
    if escape is not None:
        tried.append(smallest)
    exact = not settled.open
    return FailsForSome(
        claim, smallest, escape, settled.holds, exact, settled.argument, _sizes(tried)
    )


def _settle(claim: Claim, time_limit: float, progress: Progress) -> _Settled:
    """Try the summaries of sweeps, and then an invariant. What neither takes is left open."""
    if claim.program is None:
        return _Settled(open=claim.sizes, obstacle="the strategy is computed round by round")
    if claim.is_classic:
        with suppress(OutsideFragment, LimitReached):
            return _by_sweeps(claim, claim.program, progress)
    try:
        return _by_invariant(claim, claim.program, Budget(time_limit), progress)
    except (OutsideFragment, LimitReached) as obstacle:
        return _Settled(open=claim.sizes, obstacle=str(obstacle))


def _by_sweeps(claim: Claim, program: Program, progress: Progress) -> _Settled:
    from verifier.smt.all_lines import decide
    from verifier.smt.lemmas import to_smt2

    strategy = line_strategy(program, claim.base)
    decision = decide(strategy, claim.sizes, progress)
    legs_in_cycle = max(0, decision.legs - len(strategy.prefix))
    unrollings = ceil(legs_in_cycle / len(strategy.cycle)) if strategy.cycle else 0
    catches = tuple(
        Catch(leg_index + 1, PARITIES[start], sizes)
        for (leg_index, start), sizes in decision.catches.items()
    )
    argument = Argument(
        strategy,
        Counter(obligation.lemma for obligation in decision.obligations),
        catches,
        grouped(tidied(decision.captures)),
        unrollings,
        to_smt2(decision.obligations),
    )
    return _Settled(decision.captures, decision.fails, bound=decision.bound, argument=argument)


def _by_invariant(claim: Claim, program: Program, budget: Budget, progress: Progress) -> _Settled:
    from verifier.smt.invariants.deciding import decide
    from verifier.smt.lemmas import to_smt2

    _require_few_checks(claim, program, progress)
    arena = claim.arena()
    findings = decide(arena, program, claim.sizes, budget, progress)
    argument = Invariant(
        arena,
        tuple(findings.cases),
        Counter(obligation.lemma for obligation in findings.obligations),
        grouped(tidied(findings.captures)),
        to_smt2(findings.obligations),
    )
    return _Settled(
        findings.captures,
        findings.fails,
        findings.open,
        findings.reason,
        findings.bound,
        argument if findings.cases else None,
    )


def _require_few_checks(claim: Claim, program: Program, progress: Progress) -> None:
    """Refuse the strategy if, for some N, a round has more checks than the claim allows."""
    from verifier.smt.invariants.legality import Fault

    if claim.checks is None:
        return
    holes = Fault.too_wide(program.prefix + program.cycle, claim.checks, claim.sizes).smallest()
    if holes is not None:
        # Where `verify` can play the board, its own error names the round.
        with suppress(LimitReached):
            verify_board(claim, holes, progress)
        raise InputError(
            f"for N = {holes}, a round has more than the {claim.checks} checks allowed"
        )


def _cross_check(
    claim: Claim, settled: _Settled, progress: Progress, leave_out: int | None = None
) -> list[int]:
    """Run `verify` on the first boards, and on each side of every change in the answer."""
    worst_cases = () if settled.argument is None else settled.argument.worst_case.values()
    changes = [span for sizes in (settled.fails, *worst_cases) for span in sizes.spans]
    near = {
        holes
        for span in changes
        for holes in range(span.first - span.step, span.first + span.step + 1)
    }
    if isinstance(settled.argument, Invariant):
        # Each small N may be a case of its own, which tests no leap over a loop. So the first N of
        # each endless case is tried too.
        endless = [case.span.first for case in settled.argument.cases if case.span.last is None]
        near = {*sorted(near)[:_FIRST_BOARDS], *endless}
    near -= {leave_out}
    holds = settled.holds
    boards = sorted(holes for holes in near if holes in holds or holes in settled.fails)
    return cross_check(claim, settled.captures, boards, progress)


def _by_trial(
    claim: Claim, settled: _Settled, in_doubt: Sizes, progress: Progress
) -> FailsForSome | Unsettled:
    """Run `verify` on the first N in doubt. That can refute the claim, but never prove it."""
    trials = try_in_order(claim, in_doubt, progress)
    tried = _sizes(trials.won + trials.lost)
    holding = Sizes.of(settled.holds.spans + _sizes(trials.won).spans)
    if trials.escape is not None:
        smallest = trials.lost[0]
        return FailsForSome(claim, smallest, trials.escape, holding, False, settled.argument, tried)

    reasons = [] if settled.obstacle is None else [settled.obstacle]
    if settled.fails:
        escapes = f"for N = {next(iter(settled.fails))} a bunny that takes any move escapes"
        if claim.bunny == "flee":
            reasons.append(f"{escapes}, so no proof covers `flee`")
        else:
            reasons.append(f"{escapes}, but a smaller N is not settled")
    found = f"every bunny is caught for {tried.in_words(claim.sizes)}, and " if trials.won else ""
    reasons.append(f"{found}{trials.why_no_more}")
    return Unsettled("; ".join(reasons), claim, holding, settled.argument, tried)


def _sizes(numbers: Iterable[int]) -> Sizes:
    return Sizes.of(Span(holes, holes) for holes in numbers)
