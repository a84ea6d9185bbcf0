"""What there is to see of a verdict. The space-time plot and the page show the same."""

from dataclasses import dataclass, replace

from strategies.errors import counted
from strategies.notation.writer import describe_holes
from strategies.sequence import CheckSequence
from verifier.api.explain.story import groups_in_order_of_capture
from verifier.api.verify.reachable import verdict_on_found
from verifier.model.game import Game
from verifier.model.looping import Looping
from verifier.model.verdict import (
    Captures,
    Escapes,
    HuntersResult,
    SearchResult,
    Undecided,
    Unfinished,
    Verification,
    Walk,
)
from verifier.views.hunters import hunters_report
from verifier.views.names import Respelling
from verifier.views.search import result_in_words
from verifier.views.verify.verdict import shown_rounds
from verifier.views.wording import verdict_in_words

# The results that have a game and perhaps a sequence.
Drawable = Verification | SearchResult | HuntersResult


@dataclass(frozen=True)
class GroupInKey:
    """The bunnies that start on one colour. They have a letter if there are others too."""

    colour: int
    letter: str
    label: str


@dataclass(frozen=True)
class Scene:
    # The verdict's word, such as "proved", and the sentence that follows it.
    word: str
    sentence: str
    game: Game
    sequence: CheckSequence | None
    # How many rounds to show. A repeating sequence may need more than one pass.
    rounds: int
    # The bunnies to show. A plot has room for only the first.
    walks: tuple[Walk, ...] = ()
    # Whether those bunnies are still free at the end. If not, the one walk is caught last.
    escapes: bool = False

    @property
    def walk(self) -> Walk | None:
        return self.walks[0] if self.walks else None

    @property
    def is_won(self) -> bool:
        return self.walk is not None and not self.escapes

    @property
    def walk_label(self) -> str:
        if self.escapes:
            return "an escape" if self.word == "refuted" else "a bunny that is still free"
        return "the bunny caught last"

    @property
    def shows_last_landing(self) -> bool:
        """Whether the walk goes on to where the bunny lands after the last round."""
        if self.walk is None or self.walk.loop_start is not None:
            return False
        return len(self.walk.holes) > self.rounds


def rounds_in_scene(verdict: Drawable) -> int:
    if isinstance(verdict, Captures | Escapes):
        return shown_rounds(verdict)
    return 0 if verdict.sequence is None else len(verdict.sequence)


def scene_of(verdict: Drawable) -> Scene:
    scene = Scene(
        verdict.word, _in_words(verdict), verdict.game, verdict.sequence, rounds_in_scene(verdict)
    )
    if not isinstance(verdict, Verification) and verdict.sequence is not None:
        verdict = verdict_on_found(verdict.game, verdict.sequence)
    if isinstance(verdict, Escapes):
        return _with_escapes(scene, verdict.escapes)
    if isinstance(verdict, Captures):
        return replace(scene, rounds=verdict.rounds, walks=(Walk(verdict.walk),))
    if isinstance(verdict, Undecided) and verdict.walk is not None:
        return _with_escapes(scene, (Walk(verdict.walk),))
    return scene


def _with_escapes(scene: Scene, walks: tuple[Walk, ...]) -> Scene:
    landed = tuple(_with_last_landing(scene, walk) for walk in walks)
    return replace(scene, walks=landed, escapes=True)


def _with_last_landing(scene: Scene, walk: Walk) -> Walk:
    """A walk that ends in the last round, with one more hop, for the picture after that round.

    A verdict leaves that hop out only if the bunny is safe wherever it lands.
    """
    if walk.loop_start is not None or len(walk.holes) > scene.rounds:
        return walk
    game, sequence = scene.game, scene.sequence
    assert sequence is not None
    last_round = Looping(sequence.rounds, sequence.repeat_from).at(scene.rounds - 1)
    (checks,) = game.board.indexed(CheckSequence((last_round,)))
    landings = game.rules.choice.moves(game.states.index[walk.holes[-1]], checks)
    return Walk((*walk.holes, game.states.holes[landings[0]]))


def _in_words(verdict: Drawable) -> str:
    if isinstance(verdict, Escapes) and verdict.within is not None:
        return f"{verdict_in_words(verdict)} The claim was capture by round {verdict.within:,}."
    if isinstance(verdict, Verification):
        return verdict_in_words(verdict)
    if isinstance(verdict, HuntersResult):
        return hunters_report(verdict).answer.sentence
    sentences = [result_in_words(verdict)]
    if isinstance(verdict, Unfinished) and verdict.rounds is not None:
        sentences.append(f"The best sequence so far has {counted(verdict.rounds, 'round')}.")
    if verdict.lower_bound and verdict.lower_bound != verdict.rounds:
        sentences.append(f"No sequence takes fewer than {counted(verdict.lower_bound, 'round')}.")
    return " ".join(sentences)


def hole_colours(game: Game) -> list[int] | None:
    """Each hole's parity. With hidden states there is none, since a hole may hold both."""
    return game.colours if game.rules.one_state_to_a_hole else None


def trap_holes(game: Game) -> tuple[int, ...]:
    """The dead ends that catch. With hidden states, a hole may be one for only some of them."""
    return game.rules.traps if game.rules.one_state_to_a_hole else ()


def groups_of(scene: Scene) -> list[GroupInKey]:
    """The bunnies that start on each colour, A first. Empty if moves need not change colour."""
    game = scene.game
    colours = hole_colours(game)
    if colours is None:
        return []
    starting_colours = sorted({colours[hole] for hole in game.start_indices})
    letters = {starting_colours[0]: ""} if len(starting_colours) == 1 else _letters(scene)
    respelled = Respelling(game)
    groups = []
    for colour, letter in letters.items():
        starts = game.board.named(hole for hole in game.start_indices if colours[hole] == colour)
        label = f"started in {respelled(describe_holes(starts, most_parts=3))}"
        groups.append(GroupInKey(colour, letter, f"group {letter}, {label}" if letter else label))
    return groups


def _letters(scene: Scene) -> dict[int, str]:
    """The letter of each colour: the explanation's, if that tells of two groups."""
    if scene.sequence is not None and scene.is_won:
        told = groups_in_order_of_capture(scene.game, scene.sequence.first(scene.rounds))
        letters = {
            group.colour: group.name.removeprefix("group ")
            for group in told
            if group.colour is not None
        }
        if letters:
            return letters
    return {0: "A", 1: "B"}
