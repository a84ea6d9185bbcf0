"""bunny optimize"""

from typing import Annotated

from typer import Option

from strategies.errors import InputError
from verifier.api import optimize as optimization
from verifier.api.options import GameOptions
from verifier.chance.results import Frontier
from verifier.cli import options
from verifier.cli.files import not_written
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup, check_outputs
from verifier.cli.odds import Seed, use_one_blas_thread
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.export.files import write_atomically
from verifier.views.optimize import Optimization
from verifier.views.plots import frontier_plot, require_plot_support

EXAMPLE = "bunny optimize 100 --within 300"


def command(
    board: options.Board,
    within: Annotated[
        int | None, Option(min=1, metavar="ROUNDS", help="Also guarantee capture by this round.")
    ] = None,
    by: Annotated[
        int | None,
        Option(min=1, metavar="ROUND", help="Find the highest chance of capture by this round."),
    ] = None,
    frontier: Annotated[
        bool, Option("--frontier", help="Find the lowest mean for each of several deadlines.")
    ] = False,
    seed: Seed = 0,
    time_limit: Annotated[
        float,
        Option(
            parser=options.parse_seconds,
            metavar="SECONDS",
            help="Stop after this long, such as 30 or 5m, with the best so far. So does Ctrl-C.",
        ),
    ] = optimization.DEFAULT_SECONDS,
    *,
    rules: GameOptions,
    source: BoardOptions,
    as_json: options.Json = False,
    plot: options.Plot = None,
) -> int:
    """Look for the sequence that catches a random bunny soonest on average.

    Where some bunnies can get away for good, look for the one that misses the fewest.

    A bound says how far from the best possible it may be.
    """
    use_one_blas_thread()
    if frontier and within is not None:
        raise InputError("give either --within or --frontier, which tries several deadlines")
    if frontier and by is not None:
        raise InputError("give either --by, for a chance, or --frontier, for guarantees")
    if plot:
        if not frontier:
            raise InputError("--plot draws the frontier, so it needs --frontier")
        require_plot_support(plot)
    check_outputs([plot], [board])
    setup = Setup.load(board, source, rules)
    game = setup.game()
    result: Optimization
    with progress_line() as progress:
        if frontier:
            result = optimization.frontier(
                game, seed=seed, time_limit=time_limit, progress=progress
            )
        else:
            result = optimization.optimize(
                game, within=within, by=by, seed=seed, time_limit=time_limit, progress=progress
            )
    # The result is shown first, so that a plot that cannot be written does not lose a long search.
    show(result, as_json)
    if plot and isinstance(result, Frontier):
        write_atomically(plot, frontier_plot(result, plot))
    elif plot:
        not_written(plot, "there is no frontier")
    return exit_code(result)
