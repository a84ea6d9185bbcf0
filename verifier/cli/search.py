"""bunny search"""

from typing import Annotated

from typer import Option

from strategies.errors import InputError, excerpt
from verifier.api.options import GameOptions
from verifier.api.search.shortest import DEFAULT_MEGABYTES, DEFAULT_SECONDS, all_shortest, shortest
from verifier.api.smt2 import smt2_query
from verifier.cli import options
from verifier.cli.files import Files, not_written, require_lean_support, write_lean
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup, check_outputs
from verifier.cli.output import UNKNOWN, exit_code, show
from verifier.cli.progress import search_progress
from verifier.export.files import write_atomically
from verifier.graphs.ranges import is_range

EXAMPLE = "bunny search grid:4x4 --checks 3 --proof proof.json"
Jobs = Annotated[
    int | None,
    Option(
        "--jobs", "-j", min=1, metavar="N", help="Use at most this many cores.", show_default="all"
    ),
]


def command(
    board: options.Board,
    any_sequence: options.AnySequence = False,
    list_all: options.ListAll = False,
    engine: options.SearchEngine = "sets",
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    memory_limit: options.MemoryLimit = DEFAULT_MEGABYTES,
    jobs: Jobs = None,
    *,
    rules: GameOptions,
    source: BoardOptions,
    as_json: options.Json = False,
    explained: options.Explain = False,
    proof: options.Proof = None,
    plot: options.Plot = None,
    strip: options.Strip = None,
    animation: options.Animation = None,
    html: options.Html = None,
    smt2: options.Smt2 = None,
    lean: options.Lean = None,
) -> int:
    """The shortest guaranteed sequence, with the fewest checks a round unless --checks is given."""
    options.refuse_all_with(list_all, any_sequence, engine)
    if is_range(board):
        raise InputError(
            f"search is for one board. For a range of them, write: bunny census {excerpt(board)}"
        )
    files = Files(proof, plot, strip, animation, html)
    check_outputs([*files.paths, smt2, lean], [board])
    setup = Setup.load(board, source, rules)
    game = setup.game()
    files.require_support(setup.board)
    require_lean_support(lean, game)
    listing = None
    with search_progress() as progress:
        if list_all:
            listing = all_shortest(
                game, time_limit=time_limit, memory_limit=memory_limit, jobs=jobs, progress=progress
            )
            result = listing.result
        else:
            result = shortest(
                game,
                any_sequence=any_sequence,
                engine=engine,
                time_limit=time_limit,
                memory_limit=memory_limit,
                jobs=jobs,
                progress=progress,
            )
    # The answer comes first: a file that cannot be written must not cost a long search.
    answer = show(listing or result, as_json, explained)
    files.write(result, answer)
    if smt2 and result.sequence is None:
        not_written(smt2, "no sequence was found")
    elif smt2:
        write_atomically(smt2, smt2_query(result))
    write_lean(lean, result)
    if listing is not None and listing.cut_short:
        return UNKNOWN
    return exit_code(result)
