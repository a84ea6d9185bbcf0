"""The answer of `bunny prove`, for people and for scripts."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from strategies.errors import counted, excerpt
from strategies.legs import moduli
from verifier.api.prove.claims import (
    Claim,
    FailsForSome,
    HoldsForAll,
    Invariant,
    Theorem,
    Unsettled,
)
from verifier.smt.invariants.finding import Case
from verifier.smt.sizes import Sizes
from verifier.views.prove.invariants import case_in_words
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import BUNNY_IN_WORDS, walk_in_words

# What each obligation says.
_OBLIGATIONS = {
    "schedule": "the invariant starts with every hole, and follows every turn of every leg.",
    "step": "a bunny that is not caught in a round is within the invariant after it.",
    "exact": "a bunny can reach every hole of the invariant, so it is the reachable set itself.",
    "capture": "the reachable set is empty after exactly the rounds above.",
    "escape": "a bunny is left at the end, or the reachable set comes back as the cycle does.",
    "cover": "each N is in one of the cases.",
    "bound": "the bound on rounds is true for every N.",
}
_MOST_LINES = 8
_MOST_LEGS = 24


@report_of.register
def theorem_report(verdict: Theorem) -> Report:
    claim, argument = verdict.claim, verdict.argument
    report = Report()
    report.headline(verdict, _headline(verdict))
    report.plain()
    report.fact(f"{claim.boards.noun.title()}s", _claim_in_words(claim))
    legs = _strategy_in_words(claim, argument)
    if claim.name is not None:
        report.fact("Strategy", claim.name)
    elif legs is not None:
        report.fact("Read as", legs)
    else:
        report.fact("Strategy", excerpt(" ".join(claim.text.split())))
    report.facts("Note", claim.notes)
    if not isinstance(verdict, HoldsForAll):
        report.fact("Holds for", verdict.holds_for)
    if isinstance(verdict, FailsForSome):
        report.fact("Escape", _escape_in_words(verdict))
        report.facts("Why", () if verdict.escape is None else verdict.escape.diagnosis)
    if argument is not None:
        _add_argument(report, claim, argument)
    if verdict.tried:
        tried = verdict.tried.in_words(claim.sizes)
        verb = "agrees for" if _is_exact(verdict) else "was run on"
        report.fact("Verify", f"{verb} {tried}")
    return report


def _is_exact(verdict: Theorem) -> bool:
    """Whether every N is settled, one way or the other."""
    return isinstance(verdict, HoldsForAll) or (isinstance(verdict, FailsForSome) and verdict.exact)


def _headline(verdict: Theorem) -> str:
    if isinstance(verdict, HoldsForAll):
        bound = verdict.usual_bound or verdict.bound
        rounds = "1 round" if str(bound) == "1" else f"{bound} rounds"
        caught = f"for {_range_in_words(verdict.claim)}, every bunny is caught within {rounds}"
        slower = [f"N = {holes} takes {taken}" for holes, taken in verdict.exceptions.items()]
        return f"{caught}, except that {' and '.join(slower)}." if slower else f"{caught}."
    if isinstance(verdict, Unsettled):
        return f"{verdict.reason}."
    failure = f"it first fails for N = {verdict.smallest_failure}"
    if not verdict.exact:
        return f"{failure}."
    if not verdict.holding:
        return f"{failure}, and holds for {verdict.holds_for}."
    return f"{failure}, and holds exactly for {verdict.holds_for}."


def _range_in_words(claim: Claim) -> str:
    kind = f"{claim.where} N" if claim.where else "N"
    if claim.boards.rows > 1:
        kind = f"grid of {claim.boards.rows} rows with {kind}"
    return f"every {kind} from {next(iter(claim.sizes))}"


def _claim_in_words(claim: Claim) -> str:
    holes = "holes 1 to N" if claim.base == 1 else "holes 0 to N-1"
    if claim.boards.rows > 1:
        holes += ", row by row"
    parts = [_range_in_words(claim), holes]
    if claim.checks is not None:
        parts.append(f"{counted(claim.checks, 'check')} a round")
    parts.append(f"the bunny {BUNNY_IN_WORDS[claim.bunny]}")
    if claim.jump is not None:
        parts.append(f"it jumps a distance of {' or '.join(map(str, claim.jump))}")
    if claim.stay_at is not None:
        parts.append(f"it may stay in {excerpt(' '.join(claim.stay_at.text.split()))}")
    if claim.poison:
        parts.append(f"a check poisons its hole for {counted(claim.poison, 'round')}")
    return "; ".join(parts)


def _strategy_in_words(claim: Claim, argument: Invariant | None) -> str | None:
    """The legs that were followed, if they are the whole strategy and the same for every N."""
    if argument is None or claim.program is None:
        return None
    loops = argument.cases[0].strategy
    if loops.obstacle is not None or moduli(claim.program):
        return None
    prefix = [str(leg) for leg in loops.prefix]
    cycle = [str(leg) for leg in loops.cycle]
    parts = _cut(prefix, _MOST_LEGS)
    if cycle:
        parts.append(f"repeat({', '.join(_cut(cycle, _MOST_LEGS))})")
    return ", ".join(parts)


def _escape_in_words(verdict: FailsForSome) -> str:
    holes = verdict.smallest_failure
    if verdict.escape is None:
        return (
            f"none is shown: N = {holes} is too large for verify or for the time limit, so nothing"
            " was replayed there, and the refutation rests on z3 alone"
        )
    return f"for N = {holes}, replayed by verify: {walk_in_words(verdict.escape.escapes[0])}"


def _add_argument(report: Report, claim: Claim, argument: Invariant) -> None:
    if claim.bunny == "flee":
        report.fact(
            "Fleeing",
            "what follows is about a bunny that takes any move. Where that one is caught, one that"
            " flees is caught no later.",
        )
    report.facts("Rounds", _cut(rounds_in_words(claim, argument), _MOST_LINES))
    report.facts("Catches", _cut(catches_in_words(claim, argument), _MOST_LINES))
    if cases := endless_cases(argument):
        lines = _cut(case_in_words(cases[0]), _MOST_LEGS)
        others = f"z3 confirmed it round by round, in {counted(len(argument.cases), 'case')} of N"
        report.facts("Invariant", [*lines, f"{others}; --smt2 writes them all"])
    total = counted(sum(argument.lemmas.values()), "obligation")
    report.fact("Argument", f"z3 discharged {total}, each with satisfiable assumptions.")
    for name, meaning in _OBLIGATIONS.items():
        if name in argument.lemmas:
            report.fact("", f"{name}: {meaning}")


def rounds_in_words(claim: Claim, argument: Invariant) -> Iterator[str]:
    for rounds, sizes in argument.worst_case.items():
        yield f"exactly {rounds}{_only_for(sizes, claim)}"


def endless_cases(argument: Invariant | None) -> list[Case]:
    """The cases that go on for ever: those in which the strategy wins, and then the others."""
    if argument is None:
        return []
    endless = [case for case in argument.cases if case.span.last is None]
    return sorted(endless, key=lambda case: case.ending != "caught")


def catches_in_words(claim: Claim, argument: Invariant) -> Iterator[str]:
    for number, start, sizes in argument.catches or ():
        leg = next(islice(argument.cases[0].strategy.played(), number - 1, None))
        yield (
            f"leg {number} ({leg}) catches the bunnies that start in an {start} hole"
            f"{_only_for(sizes, claim)}"
        )


def _only_for(sizes: Sizes, claim: Claim) -> str:
    return "" if sizes == claim.sizes else f", for {sizes.in_words(claim.sizes)}"


def _cut(texts: Iterable[str], most: int) -> list[str]:
    """The first texts, and a count of the others. A single other takes no more room, and stays."""
    parts = list(texts)
    if len(parts) <= most + 1:
        return parts
    return [*parts[:most], f"and {len(parts) - most:,} more"]


@fields_of.register
def theorem_json(verdict: Theorem) -> dict[str, Any]:
    claim, argument = verdict.claim, verdict.argument
    failure = verdict if isinstance(verdict, FailsForSome) else None
    proved = verdict if isinstance(verdict, HoldsForAll) else None
    exceptions = {} if proved is None else proved.exceptions
    escape = None if failure is None else failure.escape
    return {
        "verdict": verdict.word,
        "holds_for": verdict.holds_for,
        "exact": _is_exact(verdict),
        "smallest_failure": None if failure is None else failure.smallest_failure,
        "walk": None if escape is None else escape.walk,
        "loop_start": None if escape is None else escape.loop_start,
        "bound": None if proved is None else str(proved.bound),
        "usual_bound": None if proved is None else str(proved.usual_bound or proved.bound),
        "exceptions": [{"holes": holes, "rounds": rounds} for holes, rounds in exceptions.items()],
        "on": str(claim.boards),
        "from": next(iter(claim.sizes)),
        "where": claim.where,
        "base": claim.base,
        "lemmas": [] if argument is None else list(argument.lemmas),
        "invariant": [line for case in endless_cases(argument) for line in case_in_words(case)],
        "tried": list(verdict.tried),
        "reason": verdict.reason if isinstance(verdict, Unsettled) else None,
        "notes": list(claim.notes),
    }
