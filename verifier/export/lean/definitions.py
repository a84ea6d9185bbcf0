"""A game and a sequence as Lean definitions, for every export that is about one board."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import SupportsInt, cast

from strategies.errors import InputError, printable
from strategies.sequence import CheckSequence, Hole, Round
from verifier.export.lean.document import bool_literal, list_literal
from verifier.model.game import Game

# Sizes that Lean was measured to manage. Lean keeps a set of holes as the bits of a number, and
# moves it along all arcs with the same `to - from` by one shift. Work is counted in such steps.
_MAX_HOLES = 5_000
_MAX_ITEMS = 30_000
_MAX_STEPS = 250_000
_STEPS_A_ROUND = 16
_STEPS_A_CHECK = 2

Numbers = Mapping[Hole, int]
Arc = tuple[int, int]


def require_exportable(game: Game) -> None:
    """Refuse every rule that the exported `game` below does not state."""
    game.require_taken_by("--lean")


def hole_numbers(game: Game) -> Numbers:
    """The holes' own numbers, if they can all be bits of a mask; otherwise 1, 2, 3 and so on."""
    holes = game.board.holes
    require_at_most(len(holes), _MAX_HOLES, "holes")
    if all(isinstance(hole, Integral) for hole in holes):
        own = {hole: int(cast(SupportsInt, hole)) for hole in holes}
        if all(0 <= number <= _MAX_HOLES for number in own.values()):
            return own
    return {hole: number for number, hole in enumerate(holes, 1)}


def numbered_arcs(game: Game, numbers: Numbers) -> list[Arc]:
    """The arcs, with those that shift a mask by the same amount next to each other."""
    number = [numbers[hole] for hole in game.board.holes]
    arcs = [
        (number[source], number[target])
        for source, targets in enumerate(game.board.arcs)
        for target in targets
    ]
    return sorted(arcs, key=lambda arc: (arc[1] - arc[0], arc))


def steps_of_a_move(arcs: list[Arc]) -> int:
    """What it costs the kernel to move one set of holes."""
    shifts = {target - source for source, target in arcs}
    return len(shifts) + _STEPS_A_ROUND


def require_replayable(
    game: Game, arcs: list[Arc], sequence: CheckSequence, played: int, walk_length: int = 0
) -> None:
    """Refuse a claim that is too large to list, or to follow for `played` rounds."""
    items = len(arcs) + len(game.start) + len(sequence) + sum(map(len, sequence)) + walk_length
    require_at_most(items, _MAX_ITEMS, "arcs, holes, rounds and checks to list")
    steps = played * steps_of_a_move(arcs)
    # Unrolling a great many rounds is slow, and needless if the claim is too large already.
    if steps <= _MAX_STEPS:
        steps += _STEPS_A_CHECK * sum(map(len, sequence.first(played)))
    require_at_most(steps, _MAX_STEPS, "steps to replay")


def require_at_most(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"the claim is too large for a Lean file: it has {size:,} {what}, "
            f"and the limit is {limit:,}"
        )


def legend(game: Game, numbers: Numbers) -> str:
    """Comments that name the board, and the holes if they were given other numbers.

    These are the user's text. It goes only into line comments, which nothing printable can end.
    """
    lines = [f"Board: {game.board.name}"]
    if any(hole != number for hole, number in numbers.items()):
        lines += [f"Hole {number} is {hole!r}" for hole, number in numbers.items()]
    return "\n".join(f"-- {printable(line)}" for line in lines)


def game_definition(game: Game, numbers: Numbers, arcs: list[Arc]) -> str:
    directed = game.board.directed
    if not directed:
        # Each edge is listed once, and `bothWays` makes two arcs of it.
        arcs = [(source, target) for source, target in arcs if source <= target]
    listed = list_literal([f"({source}, {target})" for source, target in arcs])
    return f"""\
noncomputable def game : Game Nat := .ofArcs
  (arcs := {listed if directed else f"bothWays {listed}"})
  (start := {holes_literal(game.start, numbers)})
  (mayStay := {bool_literal(game.bunny == "stay")})"""


def sequence_definition(sequence: CheckSequence, numbers: Numbers) -> str:
    def rounds(part: tuple[Round, ...]) -> str:
        return list_literal([holes_literal(checks, numbers) for checks in part])

    cut = sequence.repeat_from
    if cut is None:
        body = f"once {rounds(sequence.rounds)}"
    else:
        body = f"repeating\n  {rounds(sequence[:cut])}\n  {rounds(sequence[cut:])}"
    return f"noncomputable def sequence : Sequence Nat := {body}"


def holes_literal(holes: Iterable[Hole], numbers: Numbers) -> str:
    return list_literal([str(numbers[hole]) for hole in holes])


def width_theorem(checks: int) -> str:
    return (
        f"theorem checks_a_round : ChecksAtMost {checks} sequence :=\n"
        "  checksAtMost_repeating (by decide +kernel)"
    )


def capture_theorems(rounds: int, within: int | None = None) -> dict[str, str]:
    """By name, the theorems that the sequence wins, and that its worst case is `rounds`."""
    return {
        "worst_case": f"""\
/-- The last bunny is caught in round {rounds}. -/
theorem worst_case :
    game.CatchesWithin sequence {rounds} ∧ ¬ game.CatchesWithin sequence {rounds - 1} :=
  worstCase_of_masks {rounds - 1} (by decide +kernel)""",
        "catches": f"""\
theorem catches : game.CatchesWithin sequence {within or rounds} :=
  worst_case.1.mono (by decide)""",
    }
