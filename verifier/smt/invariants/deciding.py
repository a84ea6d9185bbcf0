"""For which N a strategy of loops wins: the search for cases, and their confirmation by z3."""

import heapq
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import lcm

from strategies.errors import InputError
from strategies.legs import LoopStrategy, loop_strategy, moduli
from strategies.linear import Linear
from strategies.notation.syntax import Program
from verifier.model.budget import Budget
from verifier.model.verdict import LimitReached
from verifier.smt.bounds import Capture, least_bound, usual_bound
from verifier.smt.invariants import obligations
from verifier.smt.invariants.arena import Arena
from verifier.smt.invariants.confirming import Obligation, confirm
from verifier.smt.invariants.finding import Case, OpenCase, find_case
from verifier.smt.invariants.numbers import NeedsFinerClass
from verifier.smt.sizes import Sizes, Span

MAX_MODULUS = 120
MAX_CASES = 1_000
MAX_POISON = 16
# Far past every constant that a text can hold, so that a search from here is about large N.
_HUGE = 10**40
# An N up to this that would need a larger modulus becomes a case of its own instead.
_LARGEST_ALONE = 60
_SECONDS_TO_CLOSE = 1.0


@dataclass
class Findings:
    """What z3 has confirmed. The N of the claim that are in no case are `open`."""

    cases: list[Case] = field(default_factory=list)
    obligations: list[Obligation] = field(default_factory=list)
    open: Sizes = field(default_factory=Sizes)
    # Why some N are open.
    reason: str | None = None
    # A bound on rounds for every N. It is set only if the strategy is proved to win for every N.
    bound: Linear | None = None

    @property
    def captures(self) -> list[Capture]:
        return [(worst_case(case), case.span) for case in self.cases if case.ending == "caught"]

    @property
    def fails(self) -> Sizes:
        return Sizes.of(case.span for case in self.cases if case.ending != "caught")


def worst_case(case: Case) -> Linear:
    """The rounds of a case, in terms of N."""
    rounds = case.rounds
    first, modulus = case.span.first, case.span.step
    # The rounds are given in terms of n, and n is (N - first) / modulus.
    return Linear.reduced(rounds.per_n, rounds.constant * modulus - rounds.per_n * first, modulus)


def decide(
    arena: Arena, program: Program, among: Sizes, budget: Budget, progress: Callable[[str], None]
) -> Findings:
    """Settle as many of these N as the limits allow, from the smallest up."""
    if arena.poison > MAX_POISON:
        raise LimitReached(f"prove follows poison for up to {MAX_POISON} rounds")
    found = _Survey(arena, program, among, budget, progress).cases()
    findings = Findings()
    still_open: list[OpenCase] = []
    for number, case in enumerate(found):
        if isinstance(case, OpenCase):
            still_open.append(case)
            continue
        progress(f"z3 is on case {number + 1:,} of {len(found):,}")
        rounds = worst_case(case) if case.ending == "caught" else None
        asked = list(obligations.case_obligations(arena, case, moduli(program), rounds))
        try:
            confirm(asked, budget)
        except LimitReached as limit:
            still_open += [OpenCase(later.span, str(limit)) for later in found[number:]]
            break
        findings.cases.append(case)
        findings.obligations += asked
    if still_open:
        findings.open = Sizes.of(case.span for case in still_open)
        findings.reason = still_open[0].reason
    closing = [obligations.cover_obligation(among.spans, [case.span for case in found])]
    if not still_open and not findings.fails:
        findings.bound = least_bound(findings.captures)
        closing.append(obligations.bound_obligation(findings.captures, findings.bound))
        usual, exceptions = usual_bound(findings.captures)
        if exceptions:
            others = [
                (worst, span) for worst, span in findings.captures if span.first not in exceptions
            ]
            closing.append(obligations.bound_obligation(others, usual))
    # These are small, and without them the work so far would be lost. So they may run late.
    has_time = budget.seconds_left > _SECONDS_TO_CLOSE
    confirm(closing, budget if has_time else Budget(_SECONDS_TO_CLOSE))
    findings.obligations += closing
    return findings


class _Survey:
    """Splits the N of a claim into cases: by their remainder, and then by their size."""

    def __init__(
        self,
        arena: Arena,
        program: Program,
        among: Sizes,
        budget: Budget,
        progress: Callable[[str], None],
    ) -> None:
        self.arena, self.program, self.among = arena, program, among
        self.budget, self.progress = budget, progress
        # N's remainder modulo this decides every condition in the strategy.
        self.modulus_of_conditions = lcm(*moduli(program))
        self.modulus = lcm(self.modulus_of_conditions, *(span.step for span in among.spans))
        if self.modulus > MAX_MODULUS:
            raise LimitReached(_too_many_classes())
        # The strategy's legs for each such remainder.
        self.strategies: dict[int, LoopStrategy] = {}

    def cases(self) -> list[Case | OpenCase]:
        """The cases by their first N. Between them, they hold every N of the claim."""
        self._require_rounds()
        while True:
            try:
                # Try a huge N of each class first. It is mostly large N that need a larger modulus,
                # and finding that out late would waste the work on the small N.
                for first in self._firsts():
                    self._case(first + _HUGE * self.modulus)
                return self._from_the_smallest_up()
            except NeedsFinerClass as finer:
                self.modulus *= finer.factor

    def _require_rounds(self) -> None:
        """A condition with no `else` can leave nothing to play, which `verify` refuses too."""
        for holes in sorted(self._firsts()):
            if self._strategy_for(holes) == LoopStrategy(prefix=()):
                raise InputError(
                    f"for N = {holes}, its conditions leave the strategy empty: add an else, or"
                    " leave such N out with --where"
                )

    def _strategy_for(self, holes: int) -> LoopStrategy:
        remainder = holes % self.modulus_of_conditions
        if remainder not in self.strategies:
            self.strategies[remainder] = loop_strategy(self.program, holes)
        return self.strategies[remainder]

    def _firsts(self) -> list[int]:
        """The claim's first N in each class."""
        return [
            first
            for span in self.among.spans
            for first in range(span.first, span.first + self.modulus, span.step)
        ]

    def _from_the_smallest_up(self) -> list[Case | OpenCase]:
        # A heap with the first N of each class that is in no case yet.
        waiting = sorted(self._firsts())
        found: list[Case | OpenCase] = []
        open_cases_of_class: Counter[int] = Counter()
        while waiting:
            first = heapq.heappop(waiting)
            case = self._case(first)
            if len(found) >= MAX_CASES:
                case = self._rest_of_class(first, f"N falls into more than {MAX_CASES:,} cases")
            elif isinstance(case, OpenCase):
                # What stops the search on two cases of a class is likely to stop it on all.
                remainder = first % self.modulus
                open_cases_of_class[remainder] += 1
                if open_cases_of_class[remainder] > 1 and first > _LARGEST_ALONE:
                    case = self._rest_of_class(first, case.reason)
            found.append(case)
            if case.span.last is not None:
                heapq.heappush(waiting, case.span.last + self.modulus)
        return found

    def _case(self, first: int) -> Case | OpenCase:
        """The case that begins at this N. It raises NeedsFinerClass to start the survey again."""
        try:
            self.budget.look()
        except LimitReached as limit:
            return self._rest_of_class(first, str(limit))
        self.progress("looking for an invariant")
        strategy = self._strategy_for(first)
        try:
            return find_case(self.arena, strategy, first, self.modulus, self.budget)
        except NeedsFinerClass as finer:
            if first <= _LARGEST_ALONE:
                return find_case(self.arena, strategy, first, self.modulus, self.budget, alone=True)
            if self.modulus * finer.factor > MAX_MODULUS:
                return self._rest_of_class(first, _too_many_classes())
            raise

    def _rest_of_class(self, first: int, reason: str) -> OpenCase:
        return OpenCase(Span(first, None, self.modulus), reason)


def _too_many_classes() -> str:
    return f"N would have to be split by its remainder modulo more than {MAX_MODULUS}"
