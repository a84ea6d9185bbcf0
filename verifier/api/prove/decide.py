"""Does a strategy guarantee capture on every board of a family, such as every line of N holes?"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from strategies.errors import InputError
from strategies.legs import OutsideFragment, moduli
from strategies.linear import Linear
from strategies.notation.syntax import Program
from verifier.api.prove.claims import (
    FailsForSome,
    HoldsForAll,
    Invariant,
    Parity,
    Theorem,
    Unsettled,
)
from verifier.api.prove.read_claim import (
    DEFAULT_SECONDS as DEFAULT_SECONDS,
    starting_at,
    unplaced_claim,
)
from verifier.api.prove.single_boards import Progress as Progress, SingleBoards
from verifier.api.verify.numbering import numbering_hints
from verifier.model.budget import Budget
from verifier.model.rules import Bunny
from verifier.model.verdict import Escapes, LimitReached
from verifier.smt.bounds import Capture, tidied, usual_bound
from verifier.smt.invariants.arena import Arena, Boards
from verifier.smt.sizes import Sizes, Span, grouped

# An invariant is cross-checked on so many of the small boards, and then on its endless cases.
_FIRST_BOARDS = 8
# The worked example needs a board large enough to show the pattern, and small enough to follow.
_EXAMPLE_SIZES = range(6, 61)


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
    argument: Invariant | None = None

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
    odd if `where` says so. `stay_at` may name holes by N, as in "1, N". `time_limit` is for all
    of the work. What no invariant settles is refuted if a small N fails, and is otherwise Unknown.
    """
    budget = Budget.for_a_job(time_limit)
    claim = unplaced_claim(text, where, bunny, checks, base, on, jump, stay_at, poison)
    try:
        claim = starting_at(claim, first_holes, budget)
    except LimitReached as limit:
        claim = replace(claim, first_holes=first_holes or claim.boards.usual_first)
        return Unsettled(str(limit), claim, holding=Sizes(), argument=None, tried=Sizes())
    boards = SingleBoards(claim, budget, progress or (lambda status: None))
    settled = _settle(boards)
    if settled.bound is not None and settled.argument is not None:
        tried = _cross_check(boards, settled)
        usual, exceptions = usual_bound(settled.captures)
        return HoldsForAll(claim, settled.bound, settled.argument, _sizes(tried), usual, exceptions)

    in_doubt = Sizes.of(settled.fails.spans + settled.open.spans)
    smallest = next(iter(in_doubt))
    # A bunny that flees may be caught where z3's bunny escapes, so only `verify` can refute then.
    if smallest in settled.open or bunny == "flee":
        _cross_check(boards, settled)
        return _by_trial(boards, settled, in_doubt)

    # z3 has shown that the smallest N in doubt fails. `verify` gives the escape, if it can.
    tried = _cross_check(boards, settled, leave_out=smallest)
    verdict = boards.agreed(settled.captures, smallest)
    escape = verdict if isinstance(verdict, Escapes) else None
    if escape is not None:
        tried.append(smallest)
    exact = not settled.open
    return FailsForSome(
        claim, smallest, escape, settled.holds, exact, settled.argument, _sizes(tried)
    )


def _settle(boards: SingleBoards) -> _Settled:
    """Settle as many N as an invariant can. The others are left open."""
    claim = boards.claim
    if claim.program is None:
        return _Settled(open=claim.sizes, obstacle="the strategy is computed round by round")
    try:
        _require_few_checks(boards, claim.program)
        return _by_invariant(boards, claim.program)
    except (OutsideFragment, LimitReached) as obstacle:
        return _Settled(open=claim.sizes, obstacle=str(obstacle))


def _by_invariant(boards: SingleBoards, program: Program) -> _Settled:
    from verifier.smt.invariants.catches import catches_by_parity
    from verifier.smt.invariants.confirming import to_smt2
    from verifier.smt.invariants.deciding import decide

    claim = boards.claim
    arena = claim.arena()
    findings = decide(arena, program, claim.sizes, boards.budget, boards.progress)
    cases, captures = findings.cases, findings.captures

    is_classic = arena == Arena(Boards(), claim.base)
    only_sweeps = all(case.strategy.has_only_sweeps_and_waits for case in cases)
    is_argued_by_parity = is_classic and only_sweeps and not moduli(program)
    winning = Sizes.of(span for _, span in captures)
    example_size = next((holes for holes in _EXAMPLE_SIZES if holes in winning), None)
    argument = Invariant(
        arena,
        tuple(cases),
        Counter(obligation.lemma for obligation in findings.obligations),
        grouped(tidied(captures)),
        to_smt2(findings.obligations),
        catches_by_parity(cases) if is_argued_by_parity else None,
        None if example_size is None else boards.example(captures, example_size),
    )
    return _Settled(
        captures,
        findings.fails,
        findings.open,
        findings.reason,
        findings.bound,
        argument if cases else None,
    )


def _require_few_checks(boards: SingleBoards, program: Program) -> None:
    """Refuse the strategy if, for some N, a round has more checks than the claim allows."""
    from verifier.smt.invariants.legality import Fault

    claim = boards.claim
    if claim.checks is None:
        return
    items = program.prefix + program.cycle
    holes = Fault.too_wide(items, claim.checks, claim.sizes, boards.budget).smallest()
    if holes is not None:
        # Where `verify` can play the board, its own error names the round.
        with suppress(LimitReached):
            boards.verify(holes)
        raise InputError(
            f"for N = {holes}, a round has more than the {claim.checks} checks allowed"
        )


def _cross_check(
    boards: SingleBoards, settled: _Settled, leave_out: int | None = None
) -> list[int]:
    """Run `verify` on the first boards, and on each side of every change in the answer."""
    if settled.argument is None:
        return []
    worst_cases = settled.argument.worst_case.values()
    changes = [span for sizes in (settled.fails, *worst_cases) for span in sizes.spans]
    near = {
        holes
        for span in changes
        for holes in range(span.first - span.step, span.first + span.step + 1)
    }
    # Each small N may be a case of its own, which tests no leap over a loop. So the first N of
    # each endless case is tried too.
    endless = [case.span.first for case in settled.argument.cases if case.span.last is None]
    chosen = {*sorted(near)[:_FIRST_BOARDS], *endless} - {leave_out}
    holds = settled.holds
    decided = sorted(holes for holes in chosen if holes in holds or holes in settled.fails)
    return boards.cross_check(settled.captures, decided)


def _by_trial(boards: SingleBoards, settled: _Settled, in_doubt: Sizes) -> FailsForSome | Unsettled:
    """Run `verify` on the first N in doubt. That can refute the claim, but never prove it."""
    claim = boards.claim
    trials = boards.try_in_order(in_doubt)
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


def with_numbering_hint(verdict: Theorem, text: str) -> Theorem:
    """Add a note if the first failure would be no failure with the holes numbered from 0."""
    if not isinstance(verdict, FailsForSome) or verdict.escape is None:
        return verdict
    if not numbering_hints(verdict.escape, text):
        return verdict
    hint = (
        "the holes are numbered from 1. With holes from 0 the strategy would win for"
        f" N = {verdict.smallest_failure}: if that is meant, write --base 0"
    )
    return replace(verdict, claim=replace(verdict.claim, notes=(*verdict.claim.notes, hint)))
