"""The answer of `bunny verify`, for people and for scripts."""

from fractions import Fraction
from typing import Any, Literal

from strategies.errors import counted
from strategies.notation.writer import describe_holes, write_sequence
from verifier.api.verify.one_board import Findings
from verifier.model.verdict import (
    Captures,
    Coverage,
    Escapes,
    Undecided,
    Verdict,
    Verification,
    Walk,
)
from verifier.views.odds import chance_in_words, fraction_json, short_fraction
from verifier.views.picture import draw
from verifier.views.rendering import fields_of, report_of
from verifier.views.search import add_repair, search_json
from verifier.views.terminal import Fact, Report
from verifier.views.wording import game_in_words, sequence_in_words, verdict_in_words, walk_in_words

Picture = Literal["auto", "full", "none"]
# A picture of an endless escape has at least this many rounds, so that its pattern shows.
_FEWEST_ENDLESS_ROUNDS = 12
# A count of escapes with more digits than this is not printed.
_MOST_DIGITS = 80
_MOST_DRAWS = 10


@report_of.register
def verdict_report(verdict: Verification, picture: Picture = "none") -> Report:
    return findings_report(Findings(verdict), picture)


@report_of.register
def findings_report(findings: Findings, picture: Picture = "none") -> Report:
    verdict = findings.verdict
    report = Report()
    add_headline(report, verdict, verdict, verdict_in_words(verdict), verdict.game.checks)
    report.fact("Board", game_in_words(verdict.game))
    if findings.name is not None:
        report.fact("Strategy", findings.name)
    if verdict.sequence:
        report.fact("Read as", sequence_in_words(verdict.game, verdict.sequence))
    add_outcomes(report, verdict)
    report.facts("Note", dict.fromkeys((*verdict.game.board.notes, *verdict.notes)))
    if not isinstance(verdict, Undecided):
        add_claim(report, verdict)
    if findings.later is not None:
        report.fact("Later", f"without the deadline, {verdict_in_words(findings.later)}")
    if isinstance(verdict, Captures):
        ending = ", where it lands in poison" if len(verdict.walk) > verdict.rounds else ""
        report.fact("Last caught", walk_in_words(Walk(verdict.walk)) + ending)
    elif isinstance(verdict, Escapes):
        report.facts("Escape", map(walk_in_words, verdict.escapes))
        report.facts("Why", reasons(verdict))
        starts = verdict.escaping_starts
        report.fact(
            "Starts",
            f"{len(starts):,} of {len(verdict.game.start):,} escape: {describe_holes(starts)}",
        )
        if verdict.escape_count is not None:
            report.fact("Walks", _escape_count_in_words(verdict.escape_count))
        if findings.miss is not None:
            report.fact("Chance", _miss_in_words(findings.miss))
        if findings.repaired is not None:
            add_repair(report, verdict, findings.repaired)
    else:
        add_undecided(report, verdict)
    _add_picture(report, verdict, picture)
    return report


def add_headline(
    report: Report, result: Verdict, shown: Verification, sentence: str, checks: int | None
) -> None:
    """The first lines, with what the result rests on. `shown` is its verdict on one board."""
    coverage = shown.coverage
    if checks is not None and checks > 1:
        sentence = f"with {checks:,} checks a round, {sentence}"
    if coverage is not None and coverage.ignores_seed and isinstance(shown, Escapes):
        sentence = f"with the code's seed ignored, {sentence}"
    report.headline(result, sentence)
    if coverage is not None and coverage.about is not None:
        report.plain(f"This is about {coverage.about}.")
        report.answer.facts.append(Fact("About", coverage.about))
    report.plain()


def add_outcomes(report: Report, verdict: Verification) -> None:
    """Which outcomes of the code's draws were run, and which of them is the one shown."""
    coverage = verdict.coverage
    if coverage is None or coverage.outcomes == 1:
        return
    if coverage.outcomes is None:
        words = f"only a sample was run, since the code draws from {coverage.source}"
    elif not isinstance(verdict, Captures):
        words = f"the code's draws have {coverage.outcomes:,}, and this is one of them"
    elif coverage.sequences == 1:
        words = f"all {coverage.outcomes:,} were run, and each gives these rounds"
    else:
        words = (
            f"all {coverage.outcomes:,} were run, and each wins. The slowest is shown here, and in"
            " any file that is written"
        )
    report.fact("Outcomes", words)
    draws = coverage.draws
    if draws and (coverage.sequences > 1 or coverage.outcomes is None):
        rest = ", and more" if len(draws) > _MOST_DRAWS else ""
        report.fact("Draws", ", ".join(draws[:_MOST_DRAWS]) + rest)


def add_claim(report: Report, verdict: Captures | Escapes) -> None:
    if verdict.within is not None:
        report.fact("Claim", f"caught by round {verdict.within:,}")


def reasons(verdict: Escapes) -> list[str]:
    """Why a bunny escapes. If a deadline cut the sequence short, each reason says so."""
    if not _is_cut_short(verdict):
        return list(verdict.diagnosis)
    return [f"Up to round {verdict.within:,}: {reason}" for reason in verdict.diagnosis]


def _is_cut_short(verdict: Escapes) -> bool:
    """Whether the sequence has rounds after the deadline."""
    if verdict.within is None:
        return False
    return verdict.sequence.repeat_from is not None or len(verdict.sequence) > verdict.within


def add_undecided(report: Report, verdict: Undecided) -> None:
    if verdict.walk is not None:
        report.fact("Still free", walk_in_words(Walk(verdict.walk)))
    if verdict.seen is not None:
        report.fact("That text", f"is proved: {verdict_in_words(verdict.seen)}")
    repeating = verdict.repeating
    if repeating is not None:
        text = sequence_in_words(repeating.game, repeating.sequence)
        report.fact("Repeats", f"the rounds seen are those of {text}")
        report.fact("That text", f"is {repeating.word}: {verdict_in_words(repeating)}")
        if isinstance(repeating, Escapes):
            report.facts("Its escape", map(walk_in_words, repeating.escapes))
            report.facts("Why", repeating.diagnosis)


def _escape_count_in_words(count: int) -> str:
    digits = len(str(count))
    if digits > _MOST_DIGITS:
        return f"a count of {digits:,} digits (--json has it)"
    return counted(count, "escaping walk")


def _miss_in_words(miss: Fraction) -> str:
    if miss == 0:
        return "a bunny that moves at random is caught in the end, though by no fixed round"
    chance = short_fraction(miss) or chance_in_words(miss)
    return f"a bunny that moves at random gets through with a chance of {chance}"


def shown_rounds(verdict: Captures | Escapes) -> int:
    """How many rounds a picture needs: up to the capture, the deadline, or a full cycle."""
    if isinstance(verdict, Captures):
        return verdict.rounds
    if verdict.rounds_survived is not None:
        return verdict.rounds_survived
    return max(len(verdict.walk), len(verdict.sequence), _FEWEST_ENDLESS_ROUNDS)


def shown_walk(verdict: Captures | Escapes) -> Walk:
    return Walk(verdict.walk) if isinstance(verdict, Captures) else verdict.escapes[0]


def _add_picture(report: Report, verdict: Verification, mode: Picture) -> None:
    if mode != "none" and not isinstance(verdict, Undecided):
        report.plain()
        report.lines += draw(
            verdict.game,
            verdict.sequence,
            shown_walk(verdict),
            shown_rounds(verdict),
            report.width,
            every_round=mode == "full",
        )


@fields_of.register
def verdict_json(verdict: Verification) -> dict[str, Any]:
    return findings_json(Findings(verdict))


@fields_of.register
def findings_json(findings: Findings) -> dict[str, Any]:
    verdict, miss, repaired = findings.verdict, findings.miss, findings.repaired
    fields: dict[str, Any] = {
        "verdict": verdict.word,
        "checks": verdict.game.checks,
        "sequence": verdict.sequence.rounds,
        "repeat_from": verdict.sequence.repeat_from,
        "rounds": verdict.rounds if isinstance(verdict, Captures) else None,
        "walk": verdict.walk,
        "loop_start": verdict.loop_start if isinstance(verdict, Escapes) else None,
        "notes": verdict.notes,
    }
    if verdict.coverage is not None:
        fields |= coverage_json(verdict.coverage)
    if isinstance(verdict, Escapes):
        fields["traces"] = [
            {"walk": walk.holes, "loop_start": walk.loop_start} for walk in verdict.escapes
        ]
        fields["escaping_starts"] = verdict.escaping_starts
        fields["escape_count"] = verdict.escape_count
        fields["diagnosis"] = verdict.diagnosis
        fields["miss"] = None if miss is None else float(miss)
        fields["miss_exact"] = fraction_json(miss)
        if repaired is not None:
            fields["repair"] = search_json(repaired)
    elif isinstance(verdict, Undecided):
        fields["reason"] = verdict.reason
        fields["repeating"] = _text_json(verdict.repeating)
        fields["seen"] = _text_json(verdict.seen)
    return fields


def coverage_json(coverage: Coverage) -> dict[str, Any]:
    return {
        "about": coverage.about,
        "outcomes": coverage.outcomes,
        "source": coverage.source,
        "draws": coverage.draws,
        "seed_ignored": coverage.ignores_seed,
    }


def _text_json(verdict: Captures | Escapes | None) -> dict[str, Any] | None:
    """A sequence in the notation, with the fields of the verdict on that text."""
    if verdict is None:
        return None
    text = write_sequence(verdict.sequence, verdict.game.board.holes)
    return {"text": text, **verdict_json(verdict)}
