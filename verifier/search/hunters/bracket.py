"""Both bounds on the fewest checks of a plain game, tightened in turns until they meet."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from heapq import heapify, heapreplace

from verifier.game import Checks, Game
from verifier.search.analysis import Analysis
from verifier.search.beam import beam_search
from verifier.search.bound import MAX_EXACT_HOLES, Bound, sets_evidence
from verifier.search.compression import looks_symmetric
from verifier.search.counting import NEVER, Counting
from verifier.search.engine import MOST_COMPILED_HOLES
from verifier.search.exhaustion import Loss, Win, exhaust
from verifier.search.greedy import greedy_sequence
from verifier.search.hunters.nearby import plan_nearby
from verifier.search.hunters.obstructions import growing_parts, shrink, spider
from verifier.search.hunters.plans import Piece, Plan, whole_sequence
from verifier.search.hunters.refutations import (
    Refuge,
    Refutation,
    SubBoardBound,
    Survival,
    WholeGameBound,
    exhaust_piece,
    fullest_class,
)
from verifier.search.hunters.sub_boards import SubBoard, is_piece, strong_components
from verifier.search.hunters.sweep import sweep
from verifier.search.hunters.sweep_orders import first_orders, further_orders, is_tree
from verifier.search.simple_bounds import refuge
from verifier.search.space import Space, as_rounds, mask
from verifier.search.turns import Steps, StepsTo, Task, at_most, in_turns
from verifier.work import Budget

# A piece of up to so many holes is decided before any heuristic could help.
_MOST_HOLES_OF_A_SMALL_PIECE = 16
_MOST_HOLES_NEARBY, _MOST_HOLES_REORDERED, _MOST_HOLES_ANALYSED = 5_000, 20_000, 400
_MOST_HOLES_ANALYSED_FIRST = 150
_GROWTH_FOR_EXHAUSTION, _GROWTH_FOR_COUNTING = 1.25, 1.4
_WORK_TO_RULE_OUT_A_PART, _FEWEST_HOLES_TO_RULE_OUT = 300_000, 30
# Most sparse boards are settled within this work for each hole, before their analysis begins.
_HEAD_START_PER_HOLE = 2_000
_LEAST_WORK_FOR_SHRINKING = 1_500_000
# Counting is done in one long step, and seldom settles a board that compression cannot order.
_DELAY_FOR_IRREGULAR_ANALYSIS = 1_000_000
_BEAM_WIDTH = 4


class Bracket:
    """`at_least`, `at_most` and `sequence` are sound whenever `steps` is interrupted.

    With `wanted`, it is enough to know on which side of the bounds that number lies.
    """

    def __init__(
        self,
        game: Game,
        budget: Budget,
        analysis: Callable[[], Analysis] | None = None,
        wanted: int | None = None,
    ) -> None:
        self._game, self._budget, self._wanted = game, budget, wanted
        self._whole_analysis = analysis
        self._whole = SubBoard.whole(game, budget)
        self.refutation: Refutation | None = None
        # The best sequence that is not put together from the pieces' plans.
        self._direct: list[Checks] = [tuple(game.start_indices)]
        self._direct_checks = len(game.start)
        self._parts: list[Piece | int] = []
        # A heap of the pieces, the one that takes most checks first.
        self._pieces: list[tuple[int, int, Piece]] = []
        self._swept: set[Piece] = set()
        # For each piece, the size up to which its parts are known to be no obstruction.
        self._won_up_to: dict[Piece, int] = {}
        self._analysis = cache(self._analyse)
        self._parts_to_count = cache(self._list_parts_to_count)
        self._shrunk_for = 0

    @property
    def at_least(self) -> int:
        return 1 if self.refutation is None else self.refutation.checks + 1

    @property
    def at_most(self) -> int:
        if not self._pieces:
            return self._direct_checks
        return min(self._direct_checks, -self._pieces[0][0])

    @property
    def fewer(self) -> Bound | None:
        """The bound for one check fewer than `at_least`."""
        return None if self.refutation is None else Bound(NEVER, self.refutation.evidence)

    @property
    def obstruction(self) -> Sequence[int] | None:
        """The holes that this bound rests on."""
        return None if self.refutation is None else self.refutation.holes

    def sequence(self) -> list[Checks]:
        """It wins with `at_most` checks."""
        if self._direct_checks == self.at_most:
            return self._direct
        return whole_sequence(self._parts, self._game.sources)

    def note_loss(self, checks: int, bound: Bound) -> None:
        """Raise the lower bound: another search has proved that so many checks lose."""
        self._refute(WholeGameBound(checks, self._whole.holes, bound))

    def checks_in_all(self) -> int:
        """About how large `sequence` is, without putting it together."""
        plan = self._hardest.plan if self._pieces else Plan(self._direct)
        return 2 * len(plan.rounds) * plan.checks + len(self._parts)

    @property
    def _hardest(self) -> Piece:
        return self._pieces[0][-1]

    @property
    def _goal(self) -> int:
        """The checks for which the game is to be decided next."""
        return self.at_least if self._wanted is None else self._wanted

    @property
    def is_settled(self) -> bool:
        return self.at_most <= self._goal or self.at_least > self._goal

    def steps(self, with_small_obstruction: bool = False) -> Steps:
        """They end when the question is settled, or when every method has done what it can."""
        self._find_largest_refuge()
        if self._wanted is None and not self.is_settled:
            self._try_greedy()
        if not self.is_settled:
            self._split_into_pieces()
        delay = _HEAD_START_PER_HOLE * min(len(self._game.moves), MOST_COMPILED_HOLES)
        # On a tree the lower bound that comes at once is nearly always the answer.
        is_a_tree = not self.is_settled and is_tree(self._hardest.board)
        is_symmetric = not self.is_settled and not is_a_tree and self._looks_symmetric()
        tasks = [
            Task(self._sweep, lambda: (self._hardest,), share=0.5),
            Task(self._win_nearby, self._about_large_piece, share=8 if is_a_tree else 1),
            Task(self._win_nearby, self._about_one_check_fewer),
            Task(self._refute_by_exhaustion, self._about_piece, share=1 if is_a_tree else 5),
            Task(
                partial(self._use_analysis, True),
                self._about_large_piece,
                delay=0 if is_symmetric else delay,
            ),
            Task(
                partial(self._use_analysis, False),
                self._about_large_piece,
                delay=_DELAY_FOR_IRREGULAR_ANALYSIS,
            ),
        ]
        if not self._game.full_start:
            tasks.append(Task(self._exhaust_from_the_start, lambda: (self._goal,), share=4))
        if with_small_obstruction:
            tasks.append(Task(self._shrink, lambda: (self.at_least,), share=0.5, delay=delay))
        turns = in_turns(tasks, self._budget)
        while not self.is_settled and next(turns, self) is not self:
            yield
        if with_small_obstruction and self._shrunk_for != self.at_least:
            allowance = _LEAST_WORK_FOR_SHRINKING + self._budget.work / 2
            yield from at_most(allowance, self._shrink(self.at_least), self._budget)

    def _looks_symmetric(self) -> bool:
        board = self._hardest.board
        if not _MOST_HOLES_OF_A_SMALL_PIECE < len(board) <= _MOST_HOLES_ANALYSED_FIRST:
            return False
        return looks_symmetric(board.game.rules.neighbours, self._budget)

    def _about_piece(self) -> tuple[Piece, int] | None:
        return (self._hardest, self._goal) if self._hardest in self._swept else None

    def _about_large_piece(self) -> tuple[Piece, int] | None:
        is_large = len(self._hardest.board) > _MOST_HOLES_OF_A_SMALL_PIECE
        return self._about_piece() if is_large else None

    def _about_one_check_fewer(self) -> tuple[Hashable, ...] | None:
        checks = self._hardest.plan.checks - 1
        if self._about_large_piece() is None or checks <= self._goal:
            return None
        return self._hardest, checks

    def _find_largest_refuge(self) -> None:
        game = self._game
        # With fewer checks than this, the whole board is a refuge.
        floor = min(len(game.start), *map(len, game.moves))
        if floor > 1:
            self.refutation = Refuge(floor - 1, range(len(game.moves)))
        if self._wanted is not None:
            return
        step, too_many = 1, min(len(game.start), max(map(len, game.moves)))
        while self.at_least < too_many:
            checks = min(self.at_least + step - 1, (self.at_least + too_many - 1) // 2)
            if (holes := refuge(game, checks, self._budget)) is None:
                too_many = checks
            else:
                self.refutation, step = Refuge(checks, holes), 2 * step

    def _try_greedy(self) -> None:
        """It settles a long line or ring at once, with the checks that the lower bound allows."""
        checks = self.at_least
        if (rounds := greedy_sequence(self._game, checks, self._budget)) is not None:
            self._direct, self._direct_checks = rounds, checks

    def _split_into_pieces(self) -> None:
        game, start = self._game, self._game.start_indices
        parts: list[Piece | int] = []
        pieces: list[tuple[int, int, Piece]] = []
        for component in strong_components(game.moves, game.sources, self._budget, start):
            if not is_piece(component, game.moves):
                parts.append(component[0])
                continue
            board = self._whole.part(component, full_start=True)
            assert board is not None
            smallest = min(range(len(board.classes)), key=lambda at: len(board.classes[at]))
            piece = Piece(board, Plan([tuple(board.classes[smallest])], smallest))
            parts.append(piece)
            pieces.append((-piece.plan.checks, len(pieces), piece))
        heapify(pieces)
        self._parts, self._pieces = parts, pieces

    def _offer(self, piece: Piece, plan: Plan | None) -> None:
        """Only the hardest piece is ever worked on, so this one is at the top of the heap."""
        if plan is not None and plan.checks < piece.plan.checks:
            piece.plan = plan
            heapreplace(self._pieces, (-plan.checks, self._pieces[0][1], piece))

    def _refute(self, refutation: Refutation) -> None:
        if refutation.checks + 1 >= self.at_least:
            self.refutation = refutation

    def _sweep(self, piece: Piece) -> Steps:
        board = piece.board
        if piece not in self._swept:
            for order in first_orders(board):
                self._offer(piece, sweep(board, order, self._goal, piece.plan.checks - 1))
                if self._hardest is not piece:
                    return
                yield
            self._swept.add(piece)
        if _MOST_HOLES_OF_A_SMALL_PIECE < len(board) <= _MOST_HOLES_REORDERED and not is_tree(
            board
        ):
            for order in further_orders(board):
                yield
                self._offer(piece, sweep(board, order, self._goal, piece.plan.checks - 1))

    def _win_nearby(self, piece: Piece, checks: int) -> Steps:
        if len(piece.board) <= _MOST_HOLES_NEARBY:
            self._offer(piece, (yield from plan_nearby(piece.board, checks)))

    def _with_true_start(self, piece: Piece) -> SubBoard | None:
        return piece.board if self._game.full_start else self._whole.part(piece.board.holes)

    def _refute_by_exhaustion(self, piece: Piece, checks: int) -> Steps:
        """Try ever larger parts. The whole piece comes last, so this may also end in a win."""
        board, whole_size = self._with_true_start(piece), len(self._whole)
        if board is None:
            return
        parts = growing_parts(board, _GROWTH_FOR_EXHAUSTION, MOST_COMPILED_HOLES)
        if checks == 1 and is_tree(board) and (holes := spider(board.game.moves)) is not None:
            part = board.part(holes)
            outcome = None if part is None else (yield from exhaust_piece(part, 1, whole_size))
            if isinstance(outcome, Survival):
                self._refute(outcome)
                return
        for part in parts:
            is_whole = part is board
            if not is_whole and len(part) <= self._won_up_to.get(piece, 0):
                continue
            if is_whole or not (yield from self._is_easily_won(part, checks)):
                outcome = yield from exhaust_piece(part, checks, whole_size)
                if outcome is None:
                    return
                if isinstance(outcome, Survival):
                    self._refute(outcome)
                    return
                start_class = fullest_class(part)[1]
                if is_whole and start_class is not None:
                    self._offer(piece, Plan(as_rounds(outcome.rounds), start_class))
            self._won_up_to[piece] = len(part)

    def _is_easily_won(self, part: SubBoard, checks: int) -> StepsTo[bool]:
        for order in first_orders(part):
            yield
            if sweep(part, order, checks, checks) is not None:
                return True
        if len(part) < _FEWEST_HOLES_TO_RULE_OUT:
            return False
        steps = plan_nearby(part, checks)
        return (yield from at_most(_WORK_TO_RULE_OUT_A_PART, steps, self._budget)) is not None

    def _analyse(self, board: SubBoard) -> Analysis:
        if board.game is self._game and self._whole_analysis is not None:
            return self._whole_analysis()
        return Analysis(board.game, self._budget)

    def _list_parts_to_count(self, piece: Piece) -> list[SubBoard]:
        board = self._with_true_start(piece)
        if board is None:
            return []
        parts = list(growing_parts(board, _GROWTH_FOR_COUNTING, _MOST_HOLES_ANALYSED))
        # The whole has the most symmetry, so it goes first if it is quick to analyse.
        return parts[::-1] if len(board) <= _MOST_HOLES_ANALYSED_FIRST else parts

    def _use_analysis(self, of_regular_parts: bool, piece: Piece, checks: int) -> Steps:
        """Counting and compression, which settle regular boards that are too large to exhaust."""
        for part in self._parts_to_count(piece):
            is_whole = len(part) == len(piece.board)
            if not is_whole and (is_tree(part) or len(part) <= self._won_up_to.get(piece, 0)):
                continue
            analysis, countings = self._analysis(part), []
            if analysis.is_regular != of_regular_parts:
                yield
                continue
            for profile in analysis.profiles():
                countings.append(Counting(profile, checks, self._budget))
                if countings[-1].needed(mask(part.start)) == NEVER:
                    compression = analysis.compression if profile.compressed else None
                    bound = sets_evidence([], profile.sides[1], countings[-1:], compression)
                    self._refute(SubBoardBound(checks, part.holes, bound, len(self._whole)))
                    return
                yield
            if is_whole:
                yield from self._search_compressed(piece, part, countings, checks)
            yield

    def _search_compressed(
        self, piece: Piece, board: SubBoard, countings: list[Counting], checks: int
    ) -> Steps:
        analysis = self._analysis(board)
        space = Space(board.game, checks, self._budget, analysis.moves)
        space.start, start_class = fullest_class(board)
        rounds = yield from beam_search(space, countings, analysis.by_moves, _BEAM_WIDTH)
        if rounds is None and analysis.is_regular:
            outcome = yield from exhaust(space, space.start)
            if isinstance(outcome, Loss):
                bound = sets_evidence([outcome.sets], compression=analysis.compression)
                self._refute(SubBoardBound(checks, board.holes, bound, len(self._whole)))
            rounds = outcome.rounds if isinstance(outcome, Win) else None
        if rounds is not None and start_class is not None:
            self._offer(piece, Plan(as_rounds(rounds), start_class))

    def _exhaust_from_the_start(self, checks: int) -> Steps:
        """From a few holes, the bunny may be caught before it has spread through any piece."""
        game = self._game
        if len(game.moves) > MAX_EXACT_HOLES:
            return
        space = Space(game, checks, self._budget)
        outcome = yield from exhaust(space, space.start)
        if isinstance(outcome, Win):
            self._direct = as_rounds(outcome.rounds)
            self._direct_checks = max(map(len, self._direct))
        elif isinstance(outcome, Loss):
            whole = self._whole
            self._refute(Survival(checks, whole.holes, whole, outcome.sets, None, len(whole)))

    def _shrink(self, at_least: int) -> StepsTo[None]:
        if self.refutation is not None:
            yield from shrink(self._whole, self.refutation, self._refute)
        self._shrunk_for = at_least
