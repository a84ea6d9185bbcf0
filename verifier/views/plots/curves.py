"""Plots about the random bunny: survival curves, and the mean against the guarantee."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from strategies.errors import counted
from verifier.chance.results import Frontier, Odds
from verifier.views.plots.figure import (
    FAINT,
    INK,
    WIDTH,
    add_key,
    headed_axes,
    shortened,
    whole_ticks,
)

# Okabe and Ito's palette, which colour-blind readers tell apart. The dashes serve in print too.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", "-.", ":")
# A longer curve is drawn through this many evenly spaced rounds.
_MOST_STEPS = 1500
# A curve this close to where it ends up has nothing more to show.
_SETTLED = 0.002


def draw_survival(figure: Figure, results: Sequence[Odds]) -> None:
    figure.set_size_inches(WIDTH, 4.8 + 0.2 * len(results))
    game = results[0].game
    checks_differ = any(odds.game.checks != game.checks for odds in results)
    common_game = game.with_checks(None) if checks_differ else game
    axes = headed_axes(figure, "How long a random bunny stays free", common_game)
    last = max(map(_last_round_of_interest, results))
    key: list[tuple[Artist, str]] = []
    for odds, colour, dashes in zip(results, cycle(_COLOURS), cycle(_DASHES), strict=False):
        known = min(last, len(odds.survival) - 1)
        rounds = np.unique(np.linspace(0, known, _MOST_STEPS).round().astype(int)).tolist()
        free = [odds.survival[number] for number in rounds]
        # A curve is carried on to the right only where it is known to stay level.
        if free[-1] - odds.miss <= _SETTLED:
            rounds, free = [*rounds, last], [*free, free[-1]]
        (line,) = axes.plot(rounds, free, drawstyle="steps-post", c=colour, ls=dashes, lw=1.8)
        if odds.rounds is not None and odds.rounds <= last:
            axes.plot(odds.rounds, 0, "o", c=colour)
        checks = f"{counted(odds.game.checks or 1, 'check')} a round, " if checks_differ else ""
        key.append((line, f"{shortened(odds.name, 40)}: {checks}{_summary(odds)}"))
    if any(odds.rounds is not None and odds.rounds <= last for odds in results):
        key.append((Line2D([], [], c=FAINT, ls="none", marker="o"), "every bunny is caught"))
    axes.set(xlabel="round", ylabel="chance of being still free")
    axes.set(xlim=(0, 1.02 * last), ylim=(-0.03, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    whole_ticks(axes.xaxis)
    axes.grid()
    add_key(figure, key)


def _last_round_of_interest(odds: Odds) -> int:
    """The round at which the curve levels off, or the guarantee if that comes soon after."""
    unsettled = int(np.count_nonzero(np.array(odds.survival) > odds.miss + _SETTLED))
    settled = max(1, min(unsettled, len(odds.survival) - 1))
    # A distant guarantee would squeeze the curve against the axis.
    if odds.rounds is not None and odds.rounds <= 3 * settled:
        return odds.rounds
    return settled


def _summary(odds: Odds) -> str:
    """What the key says about a strategy. Of an endless one, only the first rounds are known."""
    if odds.mean is None:
        if odds.miss == 0:
            return "mean unknown"
        bound = "at most " if odds.estimate else ""
        return f"misses {bound}{100 * odds.miss:.3g}%"
    if odds.rounds is not None:
        guarantee = f"all by round {odds.rounds:,}"
    elif odds.verdict == "refuted":
        guarantee = "no guarantee"
    else:
        guarantee = "no guarantee known"
    about = "about " if odds.estimate else ""
    return f"mean {about}{odds.mean:,.2f}, {guarantee}"


def draw_frontier(figure: Figure, frontier: Frontier) -> None:
    axes = headed_axes(figure, "What a guarantee costs in the mean", frontier.game)
    key: list[tuple[Artist, str]] = []
    points = frontier.points
    if points:
        guarantees = [point.guarantee for point in points]
        means = [point.mean for point in points]
        (line,) = axes.plot(guarantees, means, "o-", drawstyle="steps-post", c=_COLOURS[0], ms=5)
        key.append((line, "the lowest mean found with this guarantee"))
        first_and_last = [points[0], points[-1]] if len(points) > 1 else [points[0]]
        for point in first_and_last:
            axes.annotate(
                f"{point.mean:,.2f} by round {point.guarantee:,}",
                (point.guarantee, point.mean),
                xytext=(6, 7),
                textcoords="offset points",
                fontsize=9,
            )
        # The last point's label needs room on the right.
        span = max(4, guarantees[-1] - guarantees[0])
        axes.set_xlim(guarantees[0] - 0.06 * span, guarantees[-1] + 0.3 * span)
        whole_ticks(axes.xaxis)
    else:
        axes.set_xticks([])
        message = "No sequence with a guarantee was found."
        axes.text(0.5, 0.5, message, ha="center", color=FAINT, transform=axes.transAxes)
    best, bound = frontier.best.cost, frontier.lower_bound
    key += [
        (axes.axhline(best, c=_COLOURS[1], ls="--"), f"found with no deadline: {best:,.2f}"),
        (axes.axhline(bound, c=INK, ls=":"), f"lower bound for any strategy: {bound:,.2f}"),
    ]
    axes.set(xlabel="guarantee: the round by which every bunny is caught")
    axes.set(ylabel="mean round of capture")
    axes.margins(y=0.12)
    axes.ticklabel_format(axis="y", useOffset=False)
    axes.grid()
    add_key(figure, key)
