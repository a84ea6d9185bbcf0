"""Answers explained to a person. Every sentence is derived from the game and from the evidence."""

from collections.abc import Iterator

from strategies.errors import InputError, counted
from verifier.api.verify.one_board import Findings
from verifier.model.game import Game
from verifier.model.verdict import (
    Captures,
    Escapes,
    Evidence,
    HunterBounds,
    HunterNumber,
    Impossible,
    Listing,
    NoHunterNumber,
    Solved,
    Undecided,
    Unfinished,
    Verdict,
)
from verifier.views.explain.bounds import bound_in_words
from verifier.views.explain.capture import why_it_wins
from verifier.views.explain.escape import why_it_fails
from verifier.views.explain.phrases import Section, checks_a_round
from verifier.views.terminal import Paragraph


def explain(verdict: Verdict) -> tuple[str, ...]:
    """An argument for the verdict in plain words, as paragraphs that a teacher could read out."""
    return tuple(paragraph.with_heading for paragraph in _paragraphs(verdict))


def explanation_of(result: object) -> list[Paragraph]:
    """As `explain`, but with the headings apart, for whatever a command with --explain found."""
    if isinstance(result, Findings):
        return _paragraphs(result.verdict)
    if isinstance(result, Listing):
        return _paragraphs(result.result)
    assert isinstance(result, Verdict)
    return _paragraphs(result)


def _paragraphs(verdict: Verdict) -> list[Paragraph]:
    paragraphs = []
    for section in _sections(verdict):
        first, *others = section.paragraphs
        paragraphs.append(Paragraph(section.title, first))
        paragraphs += [Paragraph("", text) for text in others]
    return paragraphs


def _sections(verdict: Verdict) -> Iterator[Section]:
    if isinstance(verdict, Captures):
        yield why_it_wins(verdict.game, verdict.sequence.first(verdict.rounds))
    elif isinstance(verdict, Escapes):
        yield Section("Why it fails", why_it_fails(verdict))
    elif isinstance(verdict, Undecided):
        yield Section("Nothing is proved", (f"The reason is that {verdict.reason}.",))
    elif isinstance(verdict, NoHunterNumber):
        yield _why_none_wins(
            verdict.game, verdict.checks or 1, verdict.evidence["bound"], verdict.within
        )
    elif isinstance(verdict, Impossible):
        checks = verdict.checks or 1
        yield _why_none_wins(verdict.game, checks, verdict.evidence["bound"])
    elif isinstance(verdict, Solved | Unfinished):
        yield from _sections_of_search(verdict)
    elif isinstance(verdict, HunterNumber | HunterBounds):
        yield why_it_wins(verdict.game, verdict.sequence)
        yield from _why_fewer_fail(verdict, verdict.at_least, verdict.within)
    else:
        # These modules load z3's side of the package, which the other answers do not need.
        from verifier.api.prove.claims import Theorem
        from verifier.views.explain.theorems import theorem_sections

        if not isinstance(verdict, Theorem):
            raise InputError("only an answer of verify, search, hunters or prove can be explained")
        yield from theorem_sections(verdict)


def _sections_of_search(result: Solved | Unfinished) -> Iterator[Section]:
    game, checks, bound = result.game, result.checks or 1, result.lower_bound
    if result.sequence is not None:
        yield why_it_wins(game, result.sequence)
    is_shortest = result.rounds == bound
    # That nothing takes less than one round needs no argument, unless one round is the answer.
    if is_shortest or bound > 1:
        title = "Why nothing is shorter"
        if not is_shortest:
            title += f" than {counted(bound, 'round')}"
        yield Section(title, bound_in_words(game, checks, bound, result.evidence.get("bound")))
    elif isinstance(result, Unfinished) and result.sequence is None:
        yield Section("No sequence was found", (f"The reason is that {result.reason}.",))
    if result.fewest_checks:
        yield from _why_fewer_fail(result, checks)


def _why_fewer_fail(
    result: Solved | Unfinished | HunterNumber | HunterBounds,
    needed: int,
    within: int | None = None,
) -> Iterator[Section]:
    if needed > 1:
        yield _why_none_wins(result.game, needed - 1, result.evidence["fewer_checks"], within)


def _why_none_wins(game: Game, checks: int, bound: Evidence, within: int | None = None) -> Section:
    title = f"Why no sequence with {checks_a_round(checks)} wins"
    if within is None:
        return Section(title, bound_in_words(game, checks, None, bound))
    return Section(f"{title} by round {within:,}", bound_in_words(game, checks, within + 1, bound))
