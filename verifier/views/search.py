"""The answer of `bunny search`, and of `bunny verify --repair`."""

from typing import Any

from strategies.errors import counted
from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.model.game import Game
from verifier.model.verdict import (
    Captures,
    Escapes,
    Impossible,
    Listing,
    SearchResult,
    Solved,
    Unfinished,
)
from verifier.search.progress import Progress
from verifier.views.rendering import fields_of, report_of
from verifier.views.terminal import Report
from verifier.views.wording import game_in_words

_MOST_CHECKS_SHOWN = 5_000
_ROUNDS_OF_A_BEGINNING = 8


def result_in_words(result: SearchResult) -> str:
    checks = f"{counted(result.checks or 1, 'check')} a round"
    if isinstance(result, Impossible):
        return f"no sequence with {checks} guarantees capture."
    if isinstance(result, Unfinished):
        return f"{result.reason}."
    rounds = counted(result.rounds, "round")
    if result.rounds == result.lower_bound:
        return f"the shortest guaranteed sequence has {rounds}, with {checks}."
    return f"a sequence of {rounds} guarantees capture, with {checks}."


def notation(game: Game, sequence: CheckSequence) -> str:
    """The sequence in full, as `verify` reads it back."""
    return write_sequence(sequence, game.board.holes)


def add_long_sequence(report: Report, label: str, game: Game, sequence: CheckSequence) -> None:
    """Show a sequence that need not be a shortest one, or its beginning if it is very long."""
    if sum(map(len, sequence)) <= _MOST_CHECKS_SHOWN:
        report.notation(label, notation(game, sequence))
        return
    beginning = write_sequence(sequence.first(_ROUNDS_OF_A_BEGINNING), game.board.holes)
    report.fact(label, f"it begins {beginning}; --json gives all of it")


def add_base(report: Report, game: Game) -> None:
    """Say so if a built-in board is numbered from 0, since the sequence depends on that."""
    if game.board.topology is not None and game.board.holes[0] == 0:
        report.fact("Numbering", "from 0: read it back with --base 0")


@report_of.register
def listing_report(listing: Listing) -> Report:
    return search_report(listing.result, listing)


@report_of.register
def search_report(result: SearchResult, listing: Listing | None = None) -> Report:
    report, game = Report(), result.game
    report.headline(result, result_in_words(result))
    report.plain()
    report.fact("Board", game_in_words(game))
    report.facts("Note", game.board.notes)
    if isinstance(result, Impossible):
        return report
    if result.fewest_checks and result.checks != 1:
        report.fact("Checks", f"fewer than {result.checks} a round never suffice")
    if result.rounds != result.lower_bound and result.lower_bound > 1:
        report.fact("Bound", f"no sequence takes fewer than {counted(result.lower_bound, 'round')}")
    if listing is not None and listing.sequences:
        count = counted(len(listing.sequences), "sequence")
        report.fact(
            "All",
            f"unknown, since {listing.cut_short}; {count} so far" if listing.cut_short else count,
        )
        for sequence in listing.sequences:
            report.notation("", notation(game, sequence))
    elif result.sequence is not None:
        if isinstance(result, Unfinished):
            report.fact("Best so far", counted(len(result.sequence), "round"))
        report.notation("Sequence", notation(game, result.sequence))
        if listing is not None and listing.cut_short and isinstance(result, Solved):
            report.fact("All", f"unknown, since {listing.cut_short}")
    with_more = result.with_more_checks if isinstance(result, Unfinished) else None
    if with_more is not None:
        checks = counted(with_more.game.checks or 1, "check")
        report.fact(
            "More checks", f"a sequence of {counted(with_more.rounds, 'round')} wins with {checks}"
        )
        add_long_sequence(report, "", game, with_more.sequence)
    if result.sequence is not None or with_more is not None:
        add_base(report, game)
    return report


@fields_of.register
def search_json(result: SearchResult) -> dict[str, Any]:
    sequence = result.sequence
    fields: dict[str, Any] = {
        "verdict": result.word,
        "checks": result.checks,
        "rounds": result.rounds,
        "sequence": None if sequence is None else sequence.rounds,
        "lower_bound": result.lower_bound,
        "fewest_checks": not isinstance(result, Impossible) and result.fewest_checks,
        "notation": None if sequence is None else notation(result.game, sequence),
        "notes": result.game.board.notes,
    }
    if isinstance(result, Unfinished):
        fields["reason"] = result.reason
        fields["with_more_checks"] = _with_more_checks_json(result.with_more_checks)
    return fields


@fields_of.register
def listing_json(listing: Listing) -> dict[str, Any]:
    fields = search_json(listing.result)
    fields["sequences"] = [sequence.rounds for sequence in listing.sequences]
    if listing.cut_short:
        fields |= {"verdict": "unknown", "reason": listing.cut_short}
    return fields


def _with_more_checks_json(verdict: Captures | None) -> dict[str, Any] | None:
    if verdict is None:
        return None
    sequence = verdict.sequence.rounds
    return {"checks": verdict.game.checks, "rounds": verdict.rounds, "sequence": sequence}


def add_repair(report: Report, failure: Escapes, repaired: SearchResult) -> None:
    if isinstance(repaired, Impossible):
        report.fact("Repair", "no continuation guarantees capture")
        return
    game = failure.game
    rest = repaired.sequence
    if isinstance(repaired, Unfinished):
        bound = counted(repaired.lower_bound, "round")
        report.fact("Repair", f"unknown, since {repaired.reason}; it takes at least {bound} more")
    else:
        report.fact(
            "Repair", f"the shortest continuation that wins has {counted(repaired.rounds, 'round')}"
        )
    if rest is not None:
        report.notation("Go on with", notation(game, rest))
        report.notation("In all", notation(game, CheckSequence((*failure.sequence, *rest))))
        add_base(report, game)


def progress_in_words(progress: Progress) -> str:
    if progress.most_checks is not None:
        return f"at least {counted(progress.checks, 'check')}, at most {progress.most_checks:,}"
    best = "none yet" if progress.rounds is None else progress.rounds
    return (
        f"{counted(progress.checks, 'check')}: at least {counted(progress.lower_bound, 'round')},"
        f" best {best}, {counted(progress.sets, 'set')}"
    )
