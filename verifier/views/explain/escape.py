"""Why a sequence fails: one bunny that escapes, followed round by round."""

from itertools import islice

from strategies.notation.writer import describe_holes
from strategies.sequence import unroll
from verifier.model.verdict import Escapes
from verifier.views.explain.phrases import places
from verifier.views.verify.verdict import reasons
from verifier.views.wording import walk_in_words

_MOST_ROUNDS_TOLD = 12


def why_it_fails(verdict: Escapes) -> tuple[str, ...]:
    paragraphs = [f"No check meets the bunny that goes {walk_in_words(verdict.escapes[0])}."]
    rounds = verdict.rounds_survived
    if rounds is not None and rounds <= _MOST_ROUNDS_TOLD:
        paragraphs.append(_round_by_round(verdict, rounds))
    return (*paragraphs, *reasons(verdict))


def _round_by_round(verdict: Escapes, rounds: int) -> str:
    game, sequence, walk = verdict.game, verdict.sequence, verdict.escapes[0]
    played = zip(
        unroll(sequence.rounds, sequence.repeat_from),
        unroll(walk.holes, walk.loop_start),
        strict=False,
    )
    sentences = []
    for number, (checks, bunny) in enumerate(islice(played, rounds), 1):
        action = f"checks {describe_holes(checks)}" if checks else "is a wait"
        where = places(game, [game.states.index[bunny]])
        sentences.append(f"Round {number} {action}, and the bunny is in {where}.")
    return " ".join([*sentences, "So it is still free."])
