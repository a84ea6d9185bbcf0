"""Where a bunny may be in each round, and which bunny is caught last. Pictures show these."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from strategies.sequence import CheckSequence, Hole
from verifier.api.verify.decide import decide, hunt_of
from verifier.model.game import Game
from verifier.model.looping import Looping
from verifier.model.verdict import Escapes, InternalError, Verification
from verifier.reach.decide import reachable_at


def reachable_sets(
    game: Game, sequence: CheckSequence, rounds: Iterable[int] | None = None
) -> Iterator[tuple[Hole, ...]]:
    """The reachable set before the checks of each of these ascending rounds, or of all.

    With hidden states it is a set of states.
    """
    for flags in _reachable_states(game, sequence, rounds):
        yield tuple(compress(game.states.holes, flags))


def reachable_flags(
    game: Game, sequence: CheckSequence, rounds: Iterable[int] | None = None
) -> Iterator[bytearray]:
    """As `reachable_sets`, but with a 0 or a 1 for each hole, which suits pictures."""
    for flags in _reachable_states(game, sequence, rounds):
        if game.rules.one_state_to_a_hole:
            yield flags
        else:
            yield bytearray(
                any(flags[state] for state in states) for states in game.rules.states_in
            )


def _reachable_states(
    game: Game, sequence: CheckSequence, rounds: Iterable[int] | None
) -> Iterator[bytearray]:
    numbers = range(1, len(sequence) + 1) if rounds is None else rounds
    return reachable_at(hunt_of(game, sequence), (number - 1 for number in numbers))


def reachable_holes(
    game: Game, sequence: CheckSequence, numbers: Sequence[int]
) -> Iterator[bytearray]:
    """A flag for each hole before each of these rounds. One may come just after the last round."""
    if sequence.repeat_from is None and numbers[-1] > len(sequence):
        sequence = CheckSequence((*sequence.rounds, ()))
    return reachable_flags(game, sequence, numbers)


def poisoned_holes(game: Game, sequence: CheckSequence, number: int) -> list[int]:
    """The indices of the holes that catch a bunny which lands in them at the end of this round."""
    rounds = Looping(sequence.rounds, sequence.repeat_from)
    still_deadly = range(max(0, number - game.rules.poison), number)
    return sorted({game.board.index[hole] for at in still_deadly for hole in rounds.at(at)})


def verdict_on_found(game: Game, sequence: CheckSequence) -> Verification:
    """A search keeps no walk, so its sequence is verified to get the bunny that is caught last."""
    verdict = decide(game, sequence)
    if isinstance(verdict, Escapes):
        raise InternalError("a bunny escapes from the sequence that the search found")
    return verdict
