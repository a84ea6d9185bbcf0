"""The web page: one file that needs no server and no network."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from strategies.errors import InputError
from strategies.sequence import unroll
from verifier.api.verify.one_board import findings_on
from verifier.model.board import Board
from verifier.model.flight import AnyMove, Flight
from verifier.model.verdict import Escapes, SearchResult, Undecided, Verification
from verifier.views.page.command import board_arguments, verify_command
from verifier.views.page.content import answer_data, game_data, goal_in_words
from verifier.views.page.document import write_document
from verifier.views.plots.scene import Drawable, rounds_in_scene, scene_of
from verifier.views.rendering import report_of
from verifier.views.terminal import Answer

__all__ = [
    "answer_page",
    "board_arguments",
    "game_page",
    "goal_in_words",
    "require_page_support",
    "verdict_page",
]

# The browser keeps every reachable set, and an element for each hole.
MAX_HOLES = 2_500
MAX_MOVES = 50_000
MAX_ROUNDS = 25_000
MAX_CHECKS = 1_000_000


def require_page_support(board: Board) -> None:
    """Refuse a board that is too large for a page now, rather than after a long computation."""
    _require_within(len(board.holes), MAX_HOLES, "holes")
    _require_within(sum(map(len, board.arcs)), MAX_MOVES, "moves")


def verdict_page(verdict: Drawable) -> str:
    """A page that states the verdict and steps through its rounds."""
    if isinstance(verdict, Escapes) and verdict.within is not None:
        # A missed deadline must not be taken for a sequence that loses.
        return answer_page(verdict, report_of(findings_on(verdict)).answer)
    return answer_page(verdict, report_of(verdict).answer)


def answer_page(verdict: Drawable, answer: Answer) -> str:
    """As `verdict_page`, with all that a command has to say about the verdict."""
    _require_fit(verdict)
    scene = scene_of(verdict)
    title = f"{scene.game.board.name}: {answer.word}"
    data = answer_data(_without_code(verdict, answer), scene)
    return write_document(title, data, ["verdict.js"])


def _without_code(verdict: Drawable, answer: Answer) -> Answer:
    """A page is passed on, and a command or a path may hold a secret. So code is never named."""
    if not isinstance(verdict, Verification):
        return answer
    if isinstance(verdict, Undecided) and not verdict.sequence:
        return replace(answer, sentence="the strategy was stopped before it had given its rounds.")
    if verdict.coverage is None:
        return answer
    return replace(answer, facts=[fact for fact in answer.facts if fact.label != "Strategy"])


def game_page(result: SearchResult, arguments: Sequence[str] | None = None) -> str:
    """A page on which to play the game that was searched.

    `arguments`, from `board_arguments`, name the board in the command that the player can copy.
    """
    _require_fit(result)
    game = result.game
    command = verify_command(game, arguments or board_arguments(game.states))
    data = game_data(result, scene_of(result)) | {"command": command}
    return write_document(
        f"Catch the bunny: {game.board.name}", data, ["command.js", "player.js", "play.js"]
    )


def _require_fit(verdict: Drawable) -> None:
    # Every page follows the rules with the script of the game.
    verdict.game.without_chance_options().require_taken_by("play")
    require_page_support(verdict.game.board)
    rules = verdict.game.rules
    _require_within(len(rules.moves), MAX_HOLES, "hidden states")
    _require_within(rules.move_count, MAX_MOVES, "moves")
    # The page works out for itself which moves a bunny takes, and knows only these two ways.
    if type(rules.choice) not in (AnyMove, Flight):
        raise InputError("a page does not know how this bunny chooses among its moves")
    if (sequence := verdict.sequence) is not None:
        rounds = rounds_in_scene(verdict)
        _require_within(rounds, MAX_ROUNDS, "rounds")
        shown = islice(unroll(sequence.rounds, sequence.repeat_from), rounds)
        # A check counts in each round in which its poison lasts.
        lifetime = max(1, min(rules.poison, rounds))
        _require_within(sum(map(len, shown)) * lifetime, MAX_CHECKS, "checks")


def _require_within(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"a page holds up to {limit:,} {unit}, and this one would need {count:,}")
