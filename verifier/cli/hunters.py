"""bunny hunters"""

from typing import Annotated

from typer import Option

from strategies.errors import InputError
from verifier.api.hunters import hunter_number
from verifier.api.options import GameOptions
from verifier.api.search.jobs import DEFAULT_MEGABYTES, DEFAULT_SECONDS
from verifier.cli import options
from verifier.cli.files import Files, require_lean_support, write_lean
from verifier.cli.groups import BoardOptions
from verifier.cli.inputs import Setup, check_outputs
from verifier.cli.output import exit_code, show
from verifier.cli.progress import search_progress
from verifier.cli.search import Jobs

EXAMPLE = "bunny hunters binary-tree:6 --proof proof.json"


def command(
    board: options.Board,
    within: Annotated[
        int | None,
        Option(min=1, metavar="ROUNDS", help="Every bunny must be caught by this round."),
    ] = None,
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
    lean: options.Lean = None,
) -> int:
    """The fewest checks a round that guarantee capture, or proved bounds on them."""
    if lean and within is not None:
        raise InputError("a Lean file cannot state --within, but the file that --proof writes can")
    files = Files(proof, plot, strip, animation, html)
    check_outputs([*files.paths, lean], [board])
    setup = Setup.load(board, source, rules)
    files.require_support(setup.board)
    game = setup.game()
    require_lean_support(lean, game)
    with search_progress() as progress:
        result = hunter_number(
            game,
            within=within,
            time_limit=time_limit,
            memory_limit=memory_limit,
            jobs=jobs,
            progress=progress,
        )
    # The answer comes first: a file that cannot be written must not cost a long search.
    answer = show(result, as_json, explained)
    files.write(result, answer)
    write_lean(lean, result)
    return exit_code(result)
