"""Deciding a number of checks by counting and compression, on boards too large to exhaust."""

from collections.abc import Callable, Iterator
from functools import cache

from verifier.search.analysis import MOST_COMPRESSED_HOLES, Analysis
from verifier.search.beam import beam_search
from verifier.search.bound import sets_evidence
from verifier.search.compression import symmetry
from verifier.search.counting import Profile, is_never_cleared
from verifier.search.exhaustion import Loss, Win, exhaust
from verifier.search.hunters.known_bounds import KnownBounds
from verifier.search.hunters.obstructions import compact_parts, growing_parts
from verifier.search.hunters.plans import Piece, Plan
from verifier.search.hunters.refutations import (
    SubBoardBound,
    fullest_class,
)
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.hunters.sweep_orders import is_tree
from verifier.search.space import Space, as_rounds, mask
from verifier.search.turns import Steps, StepsTo

# The largest of the growing parts, and the largest board that goes before its own parts.
_MOST_HOLES_ANALYSED = 400
_MOST_HOLES_QUICKLY_ANALYSED = 150
# Each part that is counted is so many times as large as the one before.
_GROWTH_FOR_COUNTING = 1.4
_BEAM_WIDTH = 4
# A square grid is as symmetric as this, and an oblong one is not.
_LEAST_SYMMETRY = 5
# A part that is less symmetric than this is unlikely to have a symmetric one inside it.
_SYMMETRY_TO_GO_ON = 1.5


class ByAnalysis:
    """`whole_analysis` gives the analysis of the whole board, if another search shares it."""

    def __init__(self, known: KnownBounds, whole_analysis: Callable[[], Analysis] | None) -> None:
        self._known = known
        self._whole_analysis = whole_analysis
        self._analysis = cache(self._analyse)
        self._parts_to_count = cache(self._list_parts_to_count)

    def on_a_symmetric_part(self, piece: Piece) -> Steps:
        """Count on the largest part that compression makes affordable, such as a grid's square."""
        board = self._known.with_true_start(piece)
        if board is None or not board.game.rules.moves_are_symmetric:
            return
        # Parts that compression orders only weakly are slow to count, so they come last.
        postponed = []
        for part in self._symmetric_parts(board):
            if part is not None and not self._analysis(part).is_regular:
                postponed.append(part)
            elif part is not None and (yield from self._count_on(part)):
                break
            yield
        for part in postponed:
            if (yield from self._count_on(part)):
                return

    def _symmetric_parts(self, board: SubBoard) -> Iterator[SubBoard | None]:
        """The symmetric parts, the largest first. Each other part that is looked at gives None."""
        for part in compact_parts(board, MOST_COMPRESSED_HOLES):
            alike = symmetry(part.game.rules.neighbours, self._known.budget)
            if alike < _SYMMETRY_TO_GO_ON and part is not board:
                return
            yield part if alike >= _LEAST_SYMMETRY else None

    def _count_on(self, part: SubBoard) -> StepsTo[bool]:
        """Refute what counting on this part can. False if that counting is too costly."""
        profile = yield from self._analysis(part).profile(0)
        if profile is not None:
            self._refute_all_that_lose(part, profile)
        return profile is not None

    def on_growing_parts(self, piece: Piece, checks: int) -> Steps:
        for part in self._parts_to_count(piece):
            is_whole = len(part) == len(piece.board)
            if not is_whole and (is_tree(part) or len(part) <= self._known.won_up_to.get(piece, 0)):
                continue
            profiles: list[Profile] = []
            while profile := (yield from self._analysis(part).profile(len(profiles))):
                profiles.append(profile)
                if self._refute_all_that_lose(part, profile):
                    return
                yield
            if is_whole:
                yield from self._search_compressed(piece, part, checks)
            yield

    def _refute_all_that_lose(self, part: SubBoard, profile: Profile) -> bool:
        """Raise the lower bound as far as this profile can. False if it cannot pass the goal."""
        known = self._known
        start = mask(part.start)
        checks = known.goal
        while checks < known.at_most and is_never_cleared(profile, checks, start):
            known.budget.spend(len(part) * checks // 16)
            checks += 1
        if checks == known.goal:
            return False
        compression = self._analysis(part).compression if profile.compressed else None
        bound = sets_evidence([], profile.sides[1], [profile], compression)
        known.refute(SubBoardBound(checks - 1, part.holes, bound, len(known.whole)))
        return True

    def _search_compressed(self, piece: Piece, board: SubBoard, checks: int) -> Steps:
        """Search the whole piece with its compression: by a beam, and then by exhaustion."""
        analysis = self._analysis(board)
        space = Space(board.game, checks, self._known.budget, analysis.moves)
        space.start, start_class = fullest_class(board)
        rounds = yield from beam_search(space, (), analysis.by_moves, _BEAM_WIDTH)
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
