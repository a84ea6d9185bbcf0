"""Where each side of a duel is in each round."""

from itertools import islice

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, PercentFormatter
from numpy.typing import NDArray

from strategies.sequence import unroll
from verifier.mixes.results import BestPlay, DuelBounds, DuelValue, MixEscaped, MixRated
from verifier.model.board import Checks
from verifier.views.duel import rating_in_words, value_in_words
from verifier.views.names import Respelling
from verifier.views.plots.figure import (
    FAINT,
    INK,
    WALK,
    add_heading,
    shortened,
    whole_ticks,
    wrapped,
)
from verifier.views.wording import game_in_words

Duel = DuelValue | DuelBounds | MixRated | MixEscaped
# For each round and hole, a chance.
Chances = NDArray[np.float64]
_MOST_ROUNDS = 400


def draw(figure: Figure, result: Duel) -> None:
    words = value_in_words(result) if isinstance(result, BestPlay) else rating_in_words(result)
    add_heading(figure, words[0].upper() + words[1:])
    game, holes = result.game, result.game.board.holes
    spelt = Respelling(game)
    figure.supxlabel(wrapped(spelt(game_in_words(game)), 100), fontsize=9, color=FAINT)
    hunter = _checks(result)
    sides = [
        ("The hunter checks", hunter, INK),
        ("The bunny is in", _walks(result, len(hunter)), WALK),
    ]

    def hole_at(place: float, _: object) -> str:
        return shortened(spelt(str(holes[int(place)])), 8) if 0 <= place < len(holes) else ""

    both_axes = figure.subplots(1, 2)
    for axes, (title, chances, colour), plan in zip(
        both_axes, sides, _likeliest(result), strict=True
    ):
        image = axes.imshow(
            chances,
            cmap=LinearSegmentedColormap.from_list(title, ["white", colour]),
            vmin=0,
            # The room above the highest chance keeps an even spread from being drawn as black.
            vmax=min(1, 1.25 * chances.max()) or 1,
            aspect="auto",
            interpolation="nearest",
            extent=(-0.5, len(holes) - 0.5, len(chances) + 0.5, 0.5),
        )
        dots = [(hole, at) for at, own in enumerate(plan[: len(chances)], start=1) for hole in own]
        axes.scatter(*np.reshape(dots, (-1, 2)).T, s=16, c="white", edgecolors=INK, linewidths=0.7)
        axes.set_title(f"{title} (dots: its likeliest plan)", loc="left", fontsize=9)
        axes.set(xlabel="hole", ylabel="round")
        whole_ticks(axes.xaxis)
        whole_ticks(axes.yaxis)
        axes.xaxis.set_major_formatter(FuncFormatter(hole_at))
        figure.colorbar(image, label="chance", format=PercentFormatter(1))


def _likeliest(result: Duel) -> tuple[list[Checks], list[Checks]]:
    """The holes of each round, in the likeliest sequence and in the likeliest walk."""
    game = result.game
    sequence = game.board.indexed(result.hunter[0].sequence.first(_MOST_ROUNDS))
    walk = result.bunny[0].walk if isinstance(result, BestPlay) else result.walk
    holes = [game.rules.hole_of[game.states.index[state]] for state in walk]
    return sequence, [(hole,) for hole in holes if hole is not None]


def _checks(result: Duel) -> Chances:
    """The rounds of the hunter's first draw."""
    rounds = max(1, *(len(sequence) for _, sequence in result.hunter))
    if any(sequence.repeat_from is not None for _, sequence in result.hunter):
        rounds = _MOST_ROUNDS if isinstance(result, BestPlay) else max(rounds, len(result.walk))
    board = result.game.board
    chances = np.zeros((min(rounds, result.by or rounds, _MOST_ROUNDS), len(board.holes)))
    for chance, sequence in result.hunter:
        for played, checks in enumerate(board.indexed(sequence.first(len(chances)))):
            chances[played, list(checks)] += float(chance)
    return chances


def _walks(result: Duel, hunter_rounds: int) -> Chances:
    """Where the bunny's plan takes it, whether or not it is caught on the way."""
    game = result.game
    index = game.states.index
    if isinstance(result, BestPlay):
        walks = [(float(chance), walk) for chance, walk in result.bunny]
    else:
        rounds = max(hunter_rounds, len(result.walk))
        walks = [(1.0, tuple(islice(unroll(result.walk, result.loop_start), rounds)))]
    in_state = np.zeros((min(len(walks[0][1]), _MOST_ROUNDS), len(index)))
    for chance, walk in walks:
        for played, state in enumerate(walk[:_MOST_ROUNDS]):
            in_state[played, index[state]] += chance
    if isinstance(result, BestPlay) and result.hops is not None:
        # The bunny starts spread in such a way that its hops leave the chances as they are.
        in_state = np.repeat(in_state, hunter_rounds, axis=0)
    in_hole = np.zeros((len(in_state), len(game.board.holes)))
    for state, hole in enumerate(game.rules.hole_of):
        in_hole[:, hole] += in_state[:, state]
    return in_hole
