"""bunny odds"""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Argument, Option

from strategies.errors import InputError, excerpt
from verifier.api.odds import odds
from verifier.api.options import GameOptions
from verifier.api.verify.ranges import naming_board
from verifier.chance.results import Comparison, Comparisons, Odds
from verifier.cli import options
from verifier.cli.code import CodeOptions, source_files
from verifier.cli.given_strategy import GivenStrategy, opened, require_separate_strategies
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup, check_outputs
from verifier.cli.output import DONE, show
from verifier.cli.progress import progress_line
from verifier.code.sources import Code
from verifier.export.files import write_atomically
from verifier.graphs.ranges import is_range, names_in_range
from verifier.views.plots import require_plot_support, survival_plot

EXAMPLE = 'bunny odds 100 sweep stride random "ucb(c=1.5, belief=leaky)"'
Seed = Annotated[int, Option(min=0, metavar="S", help="The same seed gives the same result.")]


def use_one_blas_thread() -> None:
    """Keep NumPy's linear algebra to one thread. This works only before NumPy is imported.

    Our matrices are too small to gain from threads, and threads that wait for a busy core are slow.
    """
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")


def command(
    board: options.Board,
    strategies: Annotated[
        list[str] | None,
        Argument(
            metavar="STRATEGY...",
            help='Each in quotes of its own: holes such as "2, 3, 4" or "2..N-1, N-1..2"; a catalog'
            " name (sweep, bounce, two-pass, stride, fastest, random, argmax, ucb, staleness), with"
            " parameters as in ucb(c=1.5, belief=leaky); @FILE; or - for standard input.",
        ),
    ] = None,
    by: Annotated[
        int | None, Option(min=1, metavar="ROUND", help="Add the chance of capture by this round.")
    ] = None,
    simulate: Annotated[
        int | None, Option(min=1, metavar="GAMES", help="Add columns from simulated games.")
    ] = None,
    seed: Seed = 0,
    horizon: Annotated[
        int | None,
        Option(
            min=1,
            metavar="ROUNDS",
            help="How long to follow an endless strategy at most.",
            show_default="10,000, or 50 for each hole",
        ),
    ] = None,
    *,
    code: CodeOptions,
    rules: GameOptions,
    source: BoardOptions,
    as_json: options.Json = False,
    plot: options.Plot = None,
) -> int:
    """How do strategies fare against a random bunny? Exact odds, beside the guarantee.

    BOARD may also be a range, such as 3..9.
    """
    use_one_blas_thread()
    given: list[str | Code] = [*(strategies or []), *code.codes()]
    if not given:
        raise InputError(
            "give at least one STRATEGY, --python FILE:NAME or --run COMMAND\n"
            'For example: bunny odds 5 "2, 3, 4, 4, 3, 2" random'
        )
    require_separate_strategies(given)
    many_boards = is_range(board)
    if plot and many_boards:
        raise InputError("--plot is for one board")
    if plot:
        require_plot_support(plot)
    check_outputs([plot], [board, *source_files(given)])
    rate = partial(odds, simulate=simulate, seed=seed, horizon=horizon, by=by)
    tables = []
    with ExitStack() as started:
        compared = [started.enter_context(opened(each)) for each in given]
        board_names = names_in_range(board) if many_boards else [board]
        for name in board_names:
            with naming_board(name) if many_boards else nullcontext():
                tables.append(_table(Setup.load(name, source, rules), compared, source.base, rate))
    show(Comparisons(tables) if many_boards else tables[0], as_json)
    if plot:
        write_atomically(plot, survival_plot(tables[0].results, plot))
    return DONE


def _table(
    setup: Setup, compared: list[GivenStrategy], base: int | None, rate: Callable[..., Odds]
) -> Comparison:
    several = len(compared) > 1
    # Without quotes, the shell cuts one sequence into several arguments.
    holes = set(map(str, setup.board.holes))
    if several and all(each.name in holes for each in compared):
        raise InputError(
            'is this one sequence? Then put it in quotes, as "2, 3, 4". To compare single holes,'
            ' write "[2]" "[3]"'
        )
    on_board = []
    for each in compared:
        with _naming_strategy(each) if several else nullcontext():
            on_board.append(each.on(setup, base))
    table = Comparison(setup.board, [], [], list(setup.board.notes))
    with progress_line() as progress:
        for each, played in zip(compared, on_board, strict=True):
            progress(f"strategy {len(table.results) + 1} of {len(on_board)}")
            is_text = isinstance(each.given, str)
            # Text has been read above. Code runs only now, so its errors need its name now.
            with _naming_strategy(each) if several and not is_text else nullcontext():
                result = rate(played.game, played.strategy, name=each.name)
            expansion = played.name if is_text else None
            # The notes on a catalog strategy name it already.
            owner = f'"{excerpt(each.name)}": ' if several and expansion is None else ""
            table.results.append(result)
            table.expansions.append(expansion)
            table.notes.extend(owner + note for note in played.notes + result.notes)
    if len({played.game.board.holes for played in on_board}) > 1:
        table.notes.append(
            "the strategies name the holes differently: each is read as it would be alone,"
            " and so is --start; --base sets one numbering for all"
        )
    return replace(table, notes=list(dict.fromkeys(table.notes)))


@contextmanager
def _naming_strategy(strategy: GivenStrategy) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f'strategy "{excerpt(strategy.name)}": {error}') from None
