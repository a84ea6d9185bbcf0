"""Deciding a number of checks by counting and compression, on a board with a regular shape."""

from collections.abc import Callable
from functools import cache

from verifier.search.analysis import Analysis
from verifier.search.beam import beam_search
from verifier.search.bound import sets_evidence
from verifier.search.compression import looks_symmetric
from verifier.search.counting import NEVER, Counting
from verifier.search.exhaustion import Loss, Win, exhaust
from verifier.search.hunters.known_bounds import MOST_HOLES_OF_A_SMALL_PIECE, KnownBounds
from verifier.search.hunters.obstructions import growing_parts
from verifier.search.hunters.plans import Piece, Plan
from verifier.search.hunters.refutations import (
    SubBoardBound,
    fullest_class,
)
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.hunters.sweep_orders import is_tree
from verifier.search.space import Space, as_rounds, mask
from verifier.search.turns import Steps

# The largest boards that are analysed at all, and that are analysed first.
_MOST_HOLES_ANALYSED = 400
_MOST_HOLES_QUICKLY_ANALYSED = 150
# Each part that is counted is so many times as large as the one before.
_GROWTH_FOR_COUNTING = 1.4
_BEAM_WIDTH = 4


class ByAnalysis:
    """`whole_analysis` gives the analysis of the whole board, if another search shares it."""

    def __init__(self, known: KnownBounds, whole_analysis: Callable[[], Analysis] | None) -> None:
        self._known = known
        self._whole_analysis = whole_analysis
        self._analysis = cache(self._analyse)
        self._parts_to_count = cache(self._list_parts_to_count)

    def is_promising(self) -> bool:
        """Whether an analysis of the hardest piece is both quick and likely to settle it."""
        board = self._known.hardest.board
        if not MOST_HOLES_OF_A_SMALL_PIECE < len(board) <= _MOST_HOLES_QUICKLY_ANALYSED:
            return False
        return looks_symmetric(board.game.rules.neighbours, self._known.budget)

    def on_growing_parts(self, piece: Piece, checks: int, *, of_regular_parts: bool) -> Steps:
        """Counting and compression, which settle regular boards that are too large to exhaust.

        It takes either the regular parts or the irregular ones, so that those can wait longer.
        """
        for part in self._parts_to_count(piece):
            is_whole = len(part) == len(piece.board)
            if not is_whole and (is_tree(part) or len(part) <= self._known.won_up_to.get(piece, 0)):
                continue
            analysis = self._analysis(part)
            if analysis.is_regular != of_regular_parts:
                yield
                continue
            countings = []
            for profile in analysis.profiles():
                counting = Counting(profile, checks, self._known.budget)
                countings.append(counting)
                if counting.needed(mask(part.start)) == NEVER:
                    compression = analysis.compression if profile.compressed else None
                    bound = sets_evidence([], profile.sides[1], [counting], compression)
                    self._known.refute(
                        SubBoardBound(checks, part.holes, bound, len(self._known.whole))
                    )
                    return
                yield
            if is_whole:
                yield from self._search_compressed(piece, part, countings, checks)
            yield

    def _search_compressed(
        self, piece: Piece, board: SubBoard, countings: list[Counting], checks: int
    ) -> Steps:
        """Search the whole piece with its compression: by a beam, and then by exhaustion."""
        analysis = self._analysis(board)
        space = Space(board.game, checks, self._known.budget, analysis.moves)
        space.start, start_class = fullest_class(board)
        rounds = yield from beam_search(space, countings, analysis.by_moves, _BEAM_WIDTH)
        if rounds is None and analysis.is_regular:
            outcome = yield from exhaust(space, space.start)
            if isinstance(outcome, Loss):
                bound = sets_evidence([outcome.sets], compression=analysis.compression)
                self._known.refute(
                    SubBoardBound(checks, board.holes, bound, len(self._known.whole))
                )
            rounds = outcome.rounds if isinstance(outcome, Win) else None
        if rounds is not None and start_class is not None:
            self._known.pieces.offer(piece, Plan(as_rounds(rounds), start_class))

    def _analyse(self, board: SubBoard) -> Analysis:
        if board.game is self._known.game and self._whole_analysis is not None:
            return self._whole_analysis()
        return Analysis(board.game, self._known.budget)

    def _list_parts_to_count(self, piece: Piece) -> list[SubBoard]:
        board = self._known.with_true_start(piece)
        if board is None:
            return []
        parts = list(growing_parts(board, _GROWTH_FOR_COUNTING, _MOST_HOLES_ANALYSED))
        # The whole has the most symmetry, so it goes first if it is quick to analyse.
        return parts[::-1] if len(board) <= _MOST_HOLES_QUICKLY_ANALYSED else parts
