"""The whole answer for one strategy on one board."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from verifier.api.odds import miss_chance
from verifier.api.strategy.forms import Strategy
from verifier.api.verify.decide import Engine, decide
from verifier.api.verify.numbering import numbering_hints
from verifier.model.game import Game
from verifier.model.verdict import Escapes, SearchResult, Verification

# In rounds times moves. Nobody asked what happens after the deadline, so finding that out must not
# keep the answer waiting.
_MOST_WORK_PAST_THE_DEADLINE = 2_000_000


@dataclass(frozen=True)
class Findings:
    """A verdict, with what else was found out about a strategy that fails."""

    verdict: Verification
    # A catalog name with its expansion, or the name of the code.
    name: str | None = None
    # The chance that a random bunny gets through.
    miss: Fraction | None = None
    # The verdict without the deadline, if the sequence goes on after it.
    later: Verification | None = None
    repaired: SearchResult | None = None


def verify(
    game: Game,
    strategy: Strategy,
    *,
    within: int | None = None,
    engine: Engine = "sets",
    traces: int = 1,
    horizon: int | None = None,
) -> Verification:
    """Decide whether the strategy catches every bunny, by round `within` if that is given.

    A refutation holds up to `traces` escapes. An iterator or endless code is followed for `horizon`
    rounds; if it has neither won nor ended by then, the verdict is Unknown. Code is proved only
    if it wins in every outcome of its draws.
    """
    verdict = decide(game, strategy, within=within, engine=engine, traces=traces, horizon=horizon)
    return with_all_notes(verdict, strategy)


def with_all_notes(
    verdict: Verification, strategy: Strategy, of_reading: Iterable[str] = ()
) -> Verification:
    """The verdict with the board's notes, any notes on reading a text, and a hint on numbering."""
    hints = numbering_hints(verdict, strategy)
    notes = (*verdict.game.board.notes, *of_reading, *verdict.notes, *hints)
    return replace(verdict, notes=tuple(dict.fromkeys(notes)))


def findings_on(verdict: Verification, name: str | None = None) -> Findings:
    if not isinstance(verdict, Escapes):
        return Findings(verdict, name)
    return Findings(verdict, name, miss_chance(verdict), _without_deadline(verdict))


def _without_deadline(late: Escapes) -> Verification | None:
    """The verdict on a finite sequence that misses its deadline, if that is quick to find."""
    work = len(late.sequence) * late.game.rules.move_count
    goes_on = late.within is not None and len(late.sequence) > late.within
    if not goes_on or late.sequence.repeat_from is not None or work > _MOST_WORK_PAST_THE_DEADLINE:
        return None
    return decide(late.game, late.sequence)
