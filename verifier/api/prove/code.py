"""Does code guarantee capture for every N? Runs can refute that, but never prove it.

What can be proved is a text in N that the runs match. The verdict on the code stays unknown.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import Any

from strategies.errors import InputError
from strategies.sequence import CheckSequence
from verifier.api.prove.claims import Claim, FailsForSome, Theorem
from verifier.api.prove.decide import Progress, prove
from verifier.api.prove.read_claim import read_claim
from verifier.api.strategy.forms import Strategy
from verifier.api.strategy.outcomes import made_ready
from verifier.api.strategy.text import read_strategy
from verifier.api.verify.one_board import verify
from verifier.api.verify.ranges import naming_board
from verifier.code.fitting import SHORTEST_TELLING_LINE, proposed_texts
from verifier.code.sources import Code, Command
from verifier.model.verdict import Captures, Escapes, Refuted, Undecided, Unknown

# How many N are tried. A program is started anew for each run, which costs far more.
_LINES_FOR_PYTHON = 126
_LINES_FOR_A_PROGRAM = 48
# If the fitted text fails on a line that was not tried, the code is run there too, up to this N.
_LONGEST_EXTRA_LINE = 100_000


@dataclass(frozen=True)
class CodeFails(Refuted):
    """A bunny escapes the code on `smallest_failure` holes, and on no smaller line in `tried`."""

    smallest_failure: int
    escape: Escapes = field(repr=False)
    tried: tuple[int, ...] = field(repr=False)
    name: str = field(default="", repr=False)


@dataclass(frozen=True)
class CodeUnsettled(Unknown):
    """The code catches every bunny for each N in `tried`.

    For each N in `matched`, its rounds up to the last capture are those of `text`, and `theorem`
    is what `prove` says of that text. `last` is the verdict on the last line that was run.
    """

    tried: tuple[int, ...] = field(repr=False)
    last: Captures | Undecided = field(repr=False)
    text: str | None = None
    matched: tuple[int, ...] = field(default=(), repr=False)
    theorem: Theorem | None = field(default=None, repr=False)
    name: str = field(default="", repr=False)


def prove_code(
    code: Code | Callable[..., Any],
    *,
    base: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> CodeFails | CodeUnsettled:
    """Run the code for many N. If it never fails, fit a text in N to its runs and prove that.

    `options` are those of `prove`. Holes are numbered from 1 unless `base` is 0.
    """
    options["base"] = 1 if base is None else base
    name = code.name if isinstance(code, Code) else getattr(code, "__name__", "the code")
    return replace(_run_and_fit(code, progress, options), name=name)


def _run_and_fit(
    code: Code | Callable[..., Any], progress: Progress | None, options: dict[str, Any]
) -> CodeFails | CodeUnsettled:
    claim = _claim_without_a_strategy(options)
    progress = progress or (lambda status: None)
    count = _LINES_FOR_A_PROGRAM if isinstance(code, Command) else _LINES_FOR_PYTHON
    wins: dict[int, Captures] = {}
    with made_ready(code) as ready:
        for holes in islice(claim.sizes, count):
            progress(f"running the code for N = {holes:,}")
            verdict = _verify_line(claim, ready, holes)
            if isinstance(verdict, Escapes):
                return CodeFails(holes, verdict, (*wins, holes))
            if isinstance(verdict, Undecided):
                return CodeUnsettled(f"for N = {holes}, {verdict.reason}", tuple(wins), verdict)
            wins[holes] = verdict
        last = wins[max(wins)]
        if any(win.coverage and win.coverage.sequences > 1 for win in wins.values()):
            reason = "the code wins for every N tried, and its coins give it more than one text"
            return CodeUnsettled(reason, tuple(wins), last)
        text, matched = _best_fit(wins)
        if text is None:
            reason = (
                "the code wins for every N tried, and no text in N was found that fits its runs"
            )
            return CodeUnsettled(reason, tuple(wins), last)
        options["first_holes"] = matched[0]
        theorem = prove(text, progress=progress, **options)
        if isinstance(theorem, FailsForSome) and theorem.smallest_failure <= _LONGEST_EXTRA_LINE:
            holes = theorem.smallest_failure
            verdict = _verify_line(claim, ready, holes)
            if isinstance(verdict, Escapes):
                return CodeFails(holes, verdict, (*wins, holes))
    reason = "the code wins for every N tried, and runs cannot show what it does for any other N"
    return CodeUnsettled(reason, tuple(wins), last, text, matched, theorem)


def _claim_without_a_strategy(options: Mapping[str, Any]) -> Claim:
    """The lines and the rules that the options ask for.

    A claim needs a strategy, so it is given `wait`, which can be read on any line.
    """
    of_the_claim = {name: value for name, value in options.items() if name != "time_limit"}
    return read_claim("wait", **of_the_claim)


def _verify_line(claim: Claim, code: Strategy, holes: int) -> Captures | Escapes | Undecided:
    with naming_board(str(holes)):
        return verify(claim.game(holes), code)


def _best_fit(wins: Mapping[int, Captures]) -> tuple[str | None, tuple[int, ...]]:
    """The text that matches the runs on the most lines, and the N of those lines.

    There is none unless it matches on every line of SHORTEST_TELLING_LINE holes or more.
    """
    # A text is fitted to all the rounds, or else to those up to the last capture.
    whole = {holes: win.sequence for holes, win in wins.items()}
    needed = {holes: win.sequence.first(win.rounds) for holes, win in wins.items()}
    best_text: str | None = None
    best_lines: list[int] = []
    for text in dict.fromkeys([*proposed_texts(whole), *proposed_texts(needed)]):
        lines = _longest_lines_that_match(text, wins)
        if len(lines) > len(best_lines):
            best_text, best_lines = text, lines
        if len(lines) == len(wins):
            break
    unmatched = wins.keys() - set(best_lines)
    if any(holes >= SHORTEST_TELLING_LINE for holes in unmatched):
        return None, ()
    return best_text, tuple(sorted(best_lines))


def _longest_lines_that_match(text: str, wins: Mapping[int, Captures]) -> list[int]:
    """The N on which the text matches the code, from the largest down to the first mismatch."""
    longest_first = sorted(wins, reverse=True)
    return list(takewhile(lambda holes: _reads_back(text, wins[holes]), longest_first))


def _reads_back(text: str, win: Captures) -> bool:
    """Whether the text gives the code's rounds on this board, up to the last capture."""
    try:
        read = read_strategy(win.game.board, text, checks=win.game.checks, renumber=False).strategy
    except InputError:
        return False
    if not isinstance(read, CheckSequence):
        return False
    return _as_sets(read.first(win.rounds)) == _as_sets(win.sequence.first(win.rounds))


def _as_sets(rounds: Iterable[Iterable[object]]) -> list[set[object]]:
    return [set(checks) for checks in rounds]
