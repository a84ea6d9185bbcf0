"""What `search` and `hunters` found on one board, as Lean theorems."""

from strategies.sequence import CheckSequence
from verifier.export.lean.definitions import (
    capture_theorems,
    game_definition,
    hole_numbers,
    legend,
    numbered_arcs,
    require_exportable,
    require_replayable,
    sequence_definition,
    width_theorem,
)
from verifier.export.lean.document import document
from verifier.export.lean.lower_bounds import LowerBounds
from verifier.model.game import Game
from verifier.model.verdict import (
    Evidence,
    HunterBounds,
    HunterNumber,
    HuntersResult,
    Impossible,
    InternalError,
    SearchResult,
)


def search_to_lean(result: SearchResult | HuntersResult) -> str:
    """A Lean file with the result's lower bounds, and with its winning sequence if it has one."""
    require_exportable(result.game)
    checks = result.game.checks
    if checks is None:
        raise InternalError("a search's result does not say how many checks a round it allows")
    claim = _Claim(result.game)
    if result.sequence is not None:
        claim.add_sequence(result.sequence, checks)
    if isinstance(result, Impossible):
        claim.add_too_few(checks, result.evidence.get("bound", {}))
    elif isinstance(result, HunterNumber | HunterBounds):
        claim.add_too_few(result.at_least - 1, result.evidence.get("fewer_checks", {}))
    else:
        claim.add_no_faster(checks, result.lower_bound)
        if result.fewest_checks:
            claim.add_too_few(checks - 1, result.evidence.get("fewer_checks", {}))
    return claim.text()


class _Claim:
    """The last part of the file. The evidence comes first, so that the theorems stand together."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._numbers = hole_numbers(game)
        self._arcs = numbered_arcs(game, self._numbers)
        # A board with too many arcs is refused even if there is no sequence to replay.
        require_replayable(game, self._arcs, CheckSequence(()), played=0)
        self._bounds = LowerBounds(game, self._numbers, self._arcs)
        self._evidence: list[str] = []
        self._definitions = [
            legend(game, self._numbers),
            game_definition(game, self._numbers, self._arcs),
        ]
        self._theorems: dict[str, str] = {}
        self._sentences: list[str] = []

    def add_sequence(self, sequence: CheckSequence, checks: int) -> None:
        rounds = len(sequence)
        require_replayable(self._game, self._arcs, sequence, played=rounds)
        self._definitions.append(sequence_definition(sequence, self._numbers))
        self._theorems["checks_a_round"] = width_theorem(checks)
        self._theorems |= capture_theorems(rounds)
        self._sentences.append(
            f"{_with(checks)}, the sequence catches every bunny by round {rounds}."
        )

    def add_no_faster(self, checks: int, rounds: int) -> None:
        proof = self._bounds.at_least("rounds", checks, rounds)
        sentence = f"{_with(checks)}, no sequence catches every bunny before round {rounds}."
        self._evidence += proof.definitions
        self._sentences.append(sentence)
        self._theorems["no_faster"] = f"""\
/-- {sentence} -/
theorem no_faster (checks : Sequence Nat) (narrow : ChecksAtMost {checks} checks) (n : Nat)
    (catches : game.CatchesWithin checks n) : {rounds} ≤ n :=
  {proof.term}"""

    def add_too_few(self, checks: int, bound: Evidence) -> None:
        proof = self._bounds.never("checks", checks, bound)
        sentence = f"{_with(checks)}, no sequence of any length catches every bunny."
        self._evidence += proof.definitions
        self._sentences.append(sentence)
        self._theorems["too_few_checks"] = f"""\
/-- {sentence} -/
theorem too_few_checks (checks : Sequence Nat) (narrow : ChecksAtMost {checks} checks) :
    ¬ game.Catches checks :=
  {proof.term}"""

    def text(self) -> str:
        declarations = [
            "-- Evidence, which Lean checks and you need not read. The game comes after it.",
            *self._evidence,
            *self._definitions,
            *self._theorems.values(),
        ]
        return document(" ".join(self._sentences), "LowerBounds.Sets", declarations, self._theorems)


def _with(checks: int) -> str:
    if checks == 0:
        return "With no checks"
    return f"With up to {checks} {'check' if checks == 1 else 'checks'} a round"
