"""What there is to see of a verdict. The space-time plot and the page show the same."""

from dataclasses import dataclass, replace

from strategies.notation.writer import describe_holes
from strategies.sequence import CheckSequence
from verifier.api.verification import verify
from verifier.game import Game, Moves
from verifier.verdict import (
    Captures,
    Escapes,
    Impossible,
    InternalError,
    SearchResult,
    Solved,
    Undecided,
    Verification,
    Walk,
)
from verifier.views.verification import shown_rounds, shown_walk
from verifier.views.wording import counted, verdict_in_words


@dataclass(frozen=True)
class Scene:
    word: str
    sentence: str
    game: Game
    sequence: CheckSequence | None
    # How many rounds to show. A repeating sequence may need more than one pass.
    rounds: int
    walk: Walk | None = None
    escapes: bool = False

    @property
    def walk_label(self) -> str:
        return "an escape" if self.escapes else "the bunny caught last"


def rounds_in_scene(verdict: Verification | SearchResult) -> int:
    if isinstance(verdict, Captures | Escapes):
        return shown_rounds(verdict)
    return 0 if verdict.sequence is None else len(verdict.sequence)


def scene_of(verdict: Verification | SearchResult) -> Scene:
    searched = not isinstance(verdict, Verification)
    sentence = (
        verdict_in_words(verdict)
        if isinstance(verdict, Verification)
        else _search_in_words(verdict)
    )
    scene = Scene(verdict.word, sentence, verdict.game, verdict.sequence, rounds_in_scene(verdict))
    if isinstance(verdict, Captures | Escapes):
        return replace(scene, walk=shown_walk(verdict), escapes=isinstance(verdict, Escapes))
    if not searched or verdict.sequence is None:
        return scene
    captures = verify(verdict.game, verdict.sequence)
    if isinstance(captures, Undecided):
        return scene
    if isinstance(captures, Escapes):
        raise InternalError("a bunny escapes from the sequence that the search found")
    return replace(scene, rounds=captures.rounds, walk=shown_walk(captures))


def _search_in_words(result: SearchResult) -> str:
    checks = f"{counted(result.checks or 1, 'check')} a round"
    if isinstance(result, Impossible):
        return f"no sequence guarantees capture with {checks}."
    bound = f"none takes fewer than {result.lower_bound:,}"
    if result.sequence is None:
        return f"{result.reason}; no sequence was found."
    found = f"every bunny is caught within {counted(len(result.sequence), 'round')} with {checks}"
    if not isinstance(result, Solved):
        return f"{result.reason}; {found}, and {bound}."
    return f"{found}, and {'none is shorter' if result.lower_bound == result.rounds else bound}."


def chain(neighbours: Moves) -> list[int] | None:
    """The holes in order along the board, if it is a line or a ring, loops aside."""
    others = []
    for hole, near in enumerate(neighbours):
        others.append([other for other in near if other != hole])
        if len(others[-1]) > 2:
            return None
    order = [next((hole for hole, near in enumerate(others) if len(near) < 2), 0)]
    seen = set(order)
    while onward := [other for other in others[order[-1]] if other not in seen]:
        order.append(onward[0])
        seen.add(onward[0])
    return order if len(order) == len(neighbours) else None


def parities(game: Game) -> dict[int, str]:
    """A label for each colour that a bunny may start on. Empty if moves need not change colour."""
    if (colours := game.colours) is None:
        return {}
    starts = {
        colour: game.board.named(hole for hole in game.start_indices if colours[hole] == colour)
        for colour in (0, 1)
    }
    return {
        colour: f"started in {describe_holes(holes, 3)}"
        for colour, holes in starts.items()
        if holes
    }
