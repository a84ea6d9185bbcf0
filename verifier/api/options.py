"""The options of a game, declared once. They pass as one value through commands and a census."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any

from strategies.errors import InputError
from strategies.sequence import Hole
from verifier.api.strategy.text import read_holes
from verifier.model.board import Board
from verifier.model.game import Game, board_of_holes
from verifier.model.rules import Bunny, DeadEnd, Hunter


@dataclass(frozen=True)
class GameOptions:
    """The arguments of `Game`, in a form that suits any board: lists of holes are still text."""

    checks: int | None = None
    bunny: Bunny = "move"
    start: str | None = None
    _: KW_ONLY
    jump: Sequence[int] | None = None
    stay_at: str | None = None
    poison: int = 0
    hunter: Hunter = "free"
    # The node attribute that gives each hidden state's hole. The board must be read with it.
    hole_of: str | None = None
    weights: bool | None = None
    overlook: str | None = None
    dead_end: DeadEnd = "stay"

    @property
    def chosen(self) -> dict[str, Any]:
        """The options that differ from their defaults, by name."""
        values = {
            rule.name: (getattr(self, rule.name), rule.default) for rule in fields(GameOptions)
        }
        return {name: value for name, (value, default) in values.items() if value != default}

    def holes_on(self, graph: Board) -> Board:
        """The board whose holes a strategy names."""
        if self.hole_of is None:
            return graph
        if graph.labels is None:
            raise InputError("--hole-of needs a graph file whose nodes have attributes")
        return board_of_holes(graph, graph.labels)

    def game_on(self, graph: Board) -> Game:
        holes = self.holes_on(graph)
        hole_of = None
        if self.hole_of is not None:
            hole_of = dict(zip(graph.holes, graph.labels or (), strict=True))
        return Game(
            graph,
            self.checks,
            self.bunny,
            _listed_holes(graph, self.start, "--start"),
            jump=self.jump,
            stay_at=_listed_holes(holes, self.stay_at, "--stay-at"),
            poison=self.poison,
            hunter=self.hunter,
            hole_of=hole_of,
            weights=self.weights,
            overlook=0 if self.overlook is None else self.overlook,
            dead_end=self.dead_end,
        )


def _listed_holes(board: Board, text: str | None, option: str) -> tuple[Hole, ...] | None:
    try:
        return None if text is None else read_holes(board, text)
    except InputError as error:
        raise InputError(f"{option}: {error}") from None
