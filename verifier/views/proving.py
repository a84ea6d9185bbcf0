"""The answer of `bunny prove`, for people and for scripts."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from strategies.errors import excerpt
from strategies.lines import unrolled, write_leg
from strategies.sweeps import LineStrategy
from verifier.api.claims import Argument, Claim, FailsForSome, HoldsForAll, Theorem, Unsettled
from verifier.smt.sizes import Sizes
from verifier.views.terminal import Report
from verifier.views.wording import BUNNY_IN_WORDS, counted, walk_in_words

_LEMMAS = {
    "parity": "every move changes the bunny's parity, so through a sweep it always or never has"
    " the hunter's.",
    "no-crossing": "a bunny of the hunter's parity cannot cross the hunter uncaught.",
    "one-round": "the reachable holes of one parity are exactly those between two bounds, and"
    " stay so after a round.",
    "inductive": "a sweep's summary of those bounds is inductive: right for one round, and then"
    " for one more.",
    "legs": "the summaries, applied to each leg in turn, give the bounds as formulas in N.",
    "caught": "the legs after that are not needed.",
    "recurrence": "what two turns of the cycle do not clear, they bring back, so an escape repeats"
    " for ever.",
    "outcome": "these are the N for which no bunny is left, and the rounds it takes.",
    "bound": "the bound on rounds is true for every N.",
}
_MOST_LINES = 8
_MOST_LEGS = 24


def theorem_report(verdict: Theorem) -> Report:
    claim, argument = verdict.claim, verdict.argument
    report = Report()
    report.headline(verdict, _headline(verdict))
    report.plain()
    report.fact("Lines", _claim_in_words(claim))
    if claim.name is not None:
        report.fact("Strategy", claim.name)
    elif argument is not None:
        report.fact("Read as", _strategy_in_words(argument.strategy))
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
        by_trial = isinstance(verdict, Unsettled) or (
            isinstance(verdict, FailsForSome) and not verdict.exact
        )
        report.fact("Verify", f"{'was run on' if by_trial else 'agrees for'} {tried}")
    return report


def _headline(verdict: Theorem) -> str:
    if isinstance(verdict, HoldsForAll):
        rounds = "1 round" if str(verdict.bound) == "1" else f"{verdict.bound} rounds"
        return f"for {_range_in_words(verdict.claim)}, every bunny is caught within {rounds}."
    if isinstance(verdict, Unsettled):
        return f"{verdict.reason}."
    failure = f"it first fails for N = {verdict.smallest_failure}"
    if not verdict.exact:
        return f"{failure}."
    return f"{failure}, and holds {'exactly ' * bool(verdict.holding)}for {verdict.holds_for}."


def _range_in_words(claim: Claim) -> str:
    return f"every {f'{claim.where} ' if claim.where else ''}N from {next(iter(claim.sizes))}"


def _claim_in_words(claim: Claim) -> str:
    parts = [_range_in_words(claim), "holes 1 to N" if claim.base else "holes 0 to N-1"]
    if claim.checks is not None:
        parts.append(f"{counted(claim.checks, 'check')} a round")
    return "; ".join([*parts, f"the bunny {BUNNY_IN_WORDS[claim.bunny]}"])


def _strategy_in_words(strategy: LineStrategy) -> str:
    prefix, cycle = (
        ", ".join(_cut(map(write_leg, legs), _MOST_LEGS))
        for legs in (strategy.prefix, strategy.cycle)
    )
    return ", ".join(filter(None, [prefix, cycle and f"repeat({cycle})"]))


def _escape_in_words(verdict: FailsForSome) -> str:
    holes = verdict.smallest_failure
    if verdict.escape is None:
        return (
            f"none is shown: N = {holes} is beyond the limits of verify, so nothing was replayed"
            " there, and the refutation rests on z3's lemmas alone"
        )
    return f"for N = {holes}, replayed by verify: {walk_in_words(verdict.escape.escapes[0])}"


def _add_argument(report: Report, claim: Claim, argument: Argument) -> None:
    if claim.bunny == "flee":
        report.fact(
            "Fleeing",
            "what follows is about a bunny that takes any move. Where that one is caught, one that"
            " flees is caught no later.",
        )
    worst = (
        f"exactly {rounds}{_only_for(sizes, claim)}"
        for rounds, sizes in argument.worst_case.items()
    )
    report.facts("Rounds", _cut(worst, _MOST_LINES))
    report.facts("Catches", _cut(_catches(claim, argument), _MOST_LINES))
    total = counted(sum(argument.lemmas.values()), "obligation")
    report.fact("Argument", f"z3 discharged {total}, each with satisfiable assumptions.")
    for name, meaning in _LEMMAS.items():
        if name in argument.lemmas:
            report.fact("", f"{name}: {meaning}")


def _catches(claim: Claim, argument: Argument) -> Iterator[str]:
    for number, start, sizes in argument.catches:
        leg = write_leg(next(islice(unrolled(argument.strategy), number - 1, None)))
        yield (
            f"leg {number} ({leg}) catches the bunnies that start in an {start} hole"
            f"{_only_for(sizes, claim)}"
        )


def _only_for(sizes: Sizes, claim: Claim) -> str:
    return "" if sizes == claim.sizes else f", for {sizes.in_words(claim.sizes)}"


def _cut(texts: Iterable[str], most: int) -> list[str]:
    parts = list(texts)
    return parts if len(parts) <= most + 1 else [*parts[:most], f"and {len(parts) - most:,} more"]


def theorem_json(verdict: Theorem) -> dict[str, Any]:
    claim, argument = verdict.claim, verdict.argument
    failure = verdict if isinstance(verdict, FailsForSome) else None
    escape = None if failure is None else failure.escape
    return {
        "verdict": verdict.word,
        "holds_for": verdict.holds_for,
        "exact": isinstance(verdict, HoldsForAll) or (failure is not None and failure.exact),
        "smallest_failure": None if failure is None else failure.smallest_failure,
        "walk": None if escape is None else escape.walk,
        "loop_start": None if escape is None else escape.loop_start,
        "bound": str(verdict.bound) if isinstance(verdict, HoldsForAll) else None,
        "from": next(iter(claim.sizes)),
        "where": claim.where,
        "base": claim.base,
        "lemmas": [] if argument is None else list(argument.lemmas),
        "tried": list(verdict.tried),
        "reason": verdict.reason if isinstance(verdict, Unsettled) else None,
        "notes": list(claim.notes),
    }
