"""What a picture of the board shows in each round. Holes are indices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from strategies.sequence import CheckSequence
from verifier.api.verify.reachable import poisoned_holes, reachable_holes
from verifier.model.looping import Looping
from verifier.views.plots.scene import Scene


@dataclass(frozen=True)
class Frame:
    # The round, from 1. The frame after the last round has the number that would come next.
    number: int
    title: str
    # A 0 or a 1 for each hole, before the round's checks.
    reachable: Sequence[int]
    checks: Sequence[int] = ()
    # Where a bunny is caught if it lands there at the end of the round.
    poisoned: Sequence[int] = ()
    # The hole of the bunny that is shown, and the hole that it hops to. Either may be none.
    bunny: int | None = None
    landing: int | None = None


def frame_numbers(scene: Scene, most: int) -> Sequence[int]:
    """All frames if there are at most so many, and else an even sample with the first and last."""
    if scene.sequence is None:
        return [1]
    last = scene.rounds + 1 if scene.is_won or scene.shows_last_landing else scene.rounds
    if last <= most:
        return range(1, last + 1)
    step = ceil((last - 1) / (most - 1))
    # An odd step shows both odd and even rounds, which may look very different.
    odd_step = step if step % 2 == 1 else step + 1
    return sorted({*range(1, last, odd_step), last})


def frames_of(scene: Scene, numbers: Sequence[int]) -> Iterator[Frame]:
    game, sequence = scene.game, scene.sequence
    if sequence is None:
        (start,) = reachable_holes(game, CheckSequence(()), [1])
        yield Frame(1, "The start", start)
        return
    rounds = Looping(sequence.rounds, sequence.repeat_from)
    for number, flags in zip(numbers, reachable_holes(game, sequence, numbers), strict=True):
        bunny = _hole_of_bunny(scene, number)
        if number > scene.rounds:
            poisoned = poisoned_holes(game, sequence, scene.rounds)
            yield Frame(number, f"After round {scene.rounds:,}", flags, (), poisoned, bunny)
        else:
            checks = [game.board.index[hole] for hole in rounds.at(number - 1)]
            poisoned = poisoned_holes(game, sequence, number)
            landing = _hole_of_bunny(scene, number + 1)
            yield Frame(number, f"Round {number:,}", flags, checks, poisoned, bunny, landing)


def _hole_of_bunny(scene: Scene, number: int) -> int | None:
    if scene.walk is None:
        return None
    walk = Looping(scene.walk.holes, scene.walk.loop_start)
    if walk.ends and number > len(walk.items):
        return None
    return scene.game.rules.hole_of[scene.game.states.index[walk.at(number - 1)]]
