"""Both bounds on the fewest checks of a plain game, tightened in turns until they meet."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from verifier.board import Checks
from verifier.game import Game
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
from verifier.search.hunters.plans import HardestFirst, Piece, Plan, whole_sequence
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
from verifier.search.turns import Steps, StepsTo, Task, give_up_after, in_turns, take_step
from verifier.work import Budget

# Exhaustion decides a piece of up to so many holes before any other method could help.
_MOST_HOLES_OF_A_SMALL_PIECE = 16
# The largest boards that are given to the search nearby, to further sweeps, and to an analysis.
_MOST_HOLES_NEARBY = 5_000
_MOST_HOLES_REORDERED = 20_000
_MOST_HOLES_ANALYSED = 400
_MOST_HOLES_QUICKLY_ANALYSED = 150
# Each part that is tried as an obstruction is so many times as large as the one before.
_GROWTH_FOR_EXHAUSTION = 1.25
_GROWTH_FOR_COUNTING = 1.4
# A part is no obstruction if the checks win on it. On all but small parts, a short search for a win
# is cheaper than exhaustion.
_WORK_TO_RULE_OUT_A_PART = 300_000
_FEWEST_HOLES_TO_RULE_OUT = 30
# Most sparse boards are settled within this work for each hole, before their analysis begins.
_HEAD_START_PER_HOLE = 2_000
# Counting is done in one long step, and seldom settles a board that compression cannot order.
_DELAY_FOR_IRREGULAR_ANALYSIS = 1_000_000
_LEAST_WORK_FOR_SHRINKING = 1_500_000
_BEAM_WIDTH = 4


class Bracket:
    """A lower and an upper bound on the fewest checks: `at_least` and `at_most`.

    The bounds and `sequence` are sound whenever `steps` is interrupted. If `wanted` is given, the
    bounds need not meet: it is enough to know whether that many checks win.

    A game takes as many checks as its hardest piece, so the methods always work on the piece whose
    best plan takes most checks.
    """

    def __init__(
        self,
        game: Game,
        budget: Budget,
        analysis: Callable[[], Analysis] | None = None,
        wanted: int | None = None,
    ) -> None:
        self._game = game
        self._budget = budget
        self._wanted = wanted
        self._whole_analysis = analysis
        self._whole = SubBoard.whole(game, budget)
        # It shows that one check fewer than `at_least` loses.
        self.refutation: Refutation | None = None
        # The best sequence that is not put together from the pieces' plans. To begin with, it is
        # one round that checks every start.
        self._direct: list[Checks] = [tuple(game.start_indices)]
        self._direct_checks = len(game.start)
        # The strong components, upstream first: pieces, and holes that bunnies only pass through.
        self._components: list[Piece | int] = []
        self._pieces = HardestFirst([])
        # The pieces that have had their first sweeps. The costlier methods wait for those.
        self._swept: set[Piece] = set()
        # For each piece, the size up to which its parts are known to be no obstruction.
        self._won_up_to: dict[Piece, int] = {}
        self._analysis = cache(self._analyse)
        self._parts_to_count = cache(self._list_parts_to_count)
        # The value of `at_least` whose obstruction has been made as small as it can be.
        self._shrunk_for = 0

    @property
    def at_least(self) -> int:
        return 1 if self.refutation is None else self.refutation.checks + 1

    @property
    def at_most(self) -> int:
        if not self._pieces:
            return self._direct_checks
        return min(self._direct_checks, self._pieces.most_checks)

    @property
    def fewer(self) -> Bound | None:
        """The proof that one check fewer than `at_least` never wins. None if `at_least` is 1."""
        return None if self.refutation is None else Bound(NEVER, self.refutation.evidence)

    @property
    def obstruction(self) -> Sequence[int] | None:
        """The holes that the proof `fewer` rests on."""
        return None if self.refutation is None else self.refutation.holes

    def sequence(self) -> list[Checks]:
        """A sequence that wins with `at_most` checks a round."""
        if self._direct_checks == self.at_most:
            return self._direct
        return whole_sequence(self._components, self._game.sources)

    def note_loss(self, checks: int, bound: Bound) -> None:
        """Raise the lower bound: another search has proved that so many checks lose."""
        self._refute(WholeGameBound(checks, self._whole.holes, bound))

    def checks_in_all(self) -> int:
        """About how many checks `sequence` has in all its rounds, without putting it together."""
        plan = self._hardest.plan if self._pieces else Plan(self._direct)
        return 2 * len(plan.rounds) * plan.checks + len(self._components)

    @property
    def _hardest(self) -> Piece:
        return self._pieces.hardest

    @property
    def _goal(self) -> int:
        """The checks for which the game is to be decided next."""
        return self.at_least if self._wanted is None else self._wanted

    @property
    def is_settled(self) -> bool:
        return self.at_most <= self._goal or self.at_least > self._goal

    def steps(self, with_small_obstruction: bool = False) -> Steps:
        """Tighten the bounds until the question is settled, or every method has done its best."""
        self._find_largest_refuge()
        if self._wanted is None and not self.is_settled:
            self._try_greedy()
        if not self.is_settled:
            self._split_into_pieces()
        if not self.is_settled:
            turns = in_turns(self._tasks(with_small_obstruction), self._budget)
            while not self.is_settled and take_step(turns):
                yield
        if with_small_obstruction and self._shrunk_for != self.at_least:
            allowance = _LEAST_WORK_FOR_SHRINKING + self._budget.work / 2
            yield from give_up_after(allowance, self._shrink(self.at_least), self._budget)

    def _tasks(self, with_small_obstruction: bool) -> list[Task]:
        head_start = _HEAD_START_PER_HOLE * min(len(self._game.moves), MOST_COMPILED_HOLES)
        # On a tree the lower bound that comes at once is nearly always the answer, so most of the
        # work goes into finding a win. On other boards most goes into the lower bound.
        is_a_tree = is_tree(self._hardest.board)
        is_symmetric = not is_a_tree and self._looks_symmetric()
        tasks = [
            Task(self._sweep, lambda: (self._hardest,), share=0.5),
            Task(self._win_nearby, self._goal_on_a_large_piece, share=8 if is_a_tree else 1),
            Task(self._win_nearby, self._one_check_fewer_on_a_large_piece),
            Task(self._refute_by_exhaustion, self._goal_on_a_piece, share=1 if is_a_tree else 5),
            Task(
                partial(self._use_analysis, of_regular_parts=True),
                self._goal_on_a_large_piece,
                delay=0 if is_symmetric else head_start,
                favoured=is_symmetric,
            ),
            Task(
                partial(self._use_analysis, of_regular_parts=False),
                self._goal_on_a_large_piece,
                delay=_DELAY_FOR_IRREGULAR_ANALYSIS,
            ),
        ]
        if not self._game.full_start:
            tasks.append(Task(self._exhaust_from_the_start, lambda: (self._goal,), share=4))
        if with_small_obstruction:
            tasks.append(Task(self._shrink, lambda: (self.at_least,), share=0.5, delay=head_start))
        return tasks

    def _looks_symmetric(self) -> bool:
        """Whether an analysis of the hardest piece is both quick and likely to settle it."""
        board = self._hardest.board
        if not _MOST_HOLES_OF_A_SMALL_PIECE < len(board) <= _MOST_HOLES_QUICKLY_ANALYSED:
            return False
        return looks_symmetric(board.game.rules.neighbours, self._budget)

    # The next three methods give the tasks their questions: a piece and a number of checks, or None
    # while there is nothing to ask.

    def _goal_on_a_piece(self) -> tuple[Piece, int] | None:
        return (self._hardest, self._goal) if self._hardest in self._swept else None

    def _goal_on_a_large_piece(self) -> tuple[Piece, int] | None:
        is_large = len(self._hardest.board) > _MOST_HOLES_OF_A_SMALL_PIECE
        return self._goal_on_a_piece() if is_large else None

    def _one_check_fewer_on_a_large_piece(self) -> tuple[Piece, int] | None:
        """One check fewer than the best plan takes, unless that is the goal already."""
        checks = self._hardest.plan.checks - 1
        if self._goal_on_a_large_piece() is None or checks <= self._goal:
            return None
        return self._hardest, checks

    def _find_largest_refuge(self) -> None:
        game = self._game
        # With fewer checks than this, the whole board is a refuge.
        fewest_options = min(len(game.start), *map(len, game.moves))
        if fewest_options > 1:
            self.refutation = Refuge(fewest_options - 1, range(len(game.moves)))
        if self._wanted is not None:
            return
        # No refuge holds against so many checks.
        too_many = min(len(game.start), max(map(len, game.moves)))
        # A binary search, but with short strides at first, since the answer is mostly small.
        stride = 1
        while self.at_least < too_many:
            halfway = (self.at_least + too_many - 1) // 2
            checks = min(self.at_least + stride - 1, halfway)
            holes = refuge(game, checks, self._budget)
            if holes is None:
                too_many = checks
            else:
                self.refutation = Refuge(checks, holes)
                stride *= 2

    def _try_greedy(self) -> None:
        """With as many checks as the lower bound, this settles a long line or ring at once."""
        rounds = greedy_sequence(self._game, self.at_least, self._budget)
        if rounds is not None:
            self._direct = rounds
            self._direct_checks = self.at_least

    def _split_into_pieces(self) -> None:
        game = self._game
        components: list[Piece | int] = []
        for holes in strong_components(game.moves, game.sources, self._budget, game.start_indices):
            if not is_piece(holes, game.moves):
                components.append(holes[0])
                continue
            board = self._whole.part(holes, full_start=True)
            assert board is not None
            # The first plan checks the whole of the smallest class in one round.
            smallest = min(range(len(board.classes)), key=lambda at: len(board.classes[at]))
            components.append(Piece(board, Plan([tuple(board.classes[smallest])], smallest)))
        self._components = components
        self._pieces = HardestFirst([each for each in components if isinstance(each, Piece)])

    def _refute(self, refutation: Refutation) -> None:
        """Keep the refutation unless it is weaker. One that is as strong has fewer holes."""
        if refutation.checks + 1 >= self.at_least:
            self.refutation = refutation

    def _sweep(self, piece: Piece) -> Steps:
        """Look for a better plan by sweeping the piece, in a few likely orders and then more."""
        board = piece.board
        if piece not in self._swept:
            for order in first_orders(board):
                self._pieces.offer(piece, sweep(board, order, self._goal, piece.plan.checks - 1))
                if self._hardest is not piece:
                    return
                yield
            self._swept.add(piece)
        has_a_suitable_size = _MOST_HOLES_OF_A_SMALL_PIECE < len(board) <= _MOST_HOLES_REORDERED
        if has_a_suitable_size and not is_tree(board):
            for order in further_orders(board):
                yield
                self._pieces.offer(piece, sweep(board, order, self._goal, piece.plan.checks - 1))

    def _win_nearby(self, piece: Piece, checks: int) -> Steps:
        if len(piece.board) <= _MOST_HOLES_NEARBY:
            plan = yield from plan_nearby(piece.board, checks)
            self._pieces.offer(piece, plan)

    def _with_true_start(self, piece: Piece) -> SubBoard | None:
        """The piece with the game's own starts, as a lower bound needs. None if it has none."""
        return piece.board if self._game.full_start else self._whole.part(piece.board.holes)

    def _refute_by_exhaustion(self, piece: Piece, checks: int) -> Steps:
        """Try ever larger parts. The whole piece comes last, so this may also end in a win."""
        board = self._with_true_start(piece)
        if board is None:
            return
        if checks == 1 and is_tree(board):
            survival = yield from self._survival_on_a_spider(board)
            if survival is not None:
                self._refute(survival)
                return
        for part in growing_parts(board, _GROWTH_FOR_EXHAUSTION, MOST_COMPILED_HOLES):
            is_whole = part is board
            if not is_whole and len(part) <= self._won_up_to.get(piece, 0):
                continue
            if is_whole or not (yield from self._is_easily_won(part, checks)):
                outcome = yield from exhaust_piece(part, checks, len(self._whole))
                if outcome is None:
                    return
                if isinstance(outcome, Survival):
                    self._refute(outcome)
                    return
                # A win is a plan only if it has beaten a whole class of the whole piece.
                _, start_class = fullest_class(part)
                if is_whole and start_class is not None:
                    self._pieces.offer(piece, Plan(as_rounds(outcome.rounds), start_class))
            self._won_up_to[piece] = len(part)

    def _survival_on_a_spider(self, tree: SubBoard) -> StepsTo[Survival | None]:
        """The refutation of one check on a tree, which needs no search for the right part."""
        holes = spider(tree.game.moves)
        part = None if holes is None else tree.part(holes)
        if part is None:
            return None
        outcome = yield from exhaust_piece(part, 1, len(self._whole))
        return outcome if isinstance(outcome, Survival) else None

    def _is_easily_won(self, part: SubBoard, checks: int) -> StepsTo[bool]:
        for order in first_orders(part):
            yield
            if sweep(part, order, checks, checks) is not None:
                return True
        if len(part) < _FEWEST_HOLES_TO_RULE_OUT:
            return False
        steps = plan_nearby(part, checks)
        plan = yield from give_up_after(_WORK_TO_RULE_OUT_A_PART, steps, self._budget)
        return plan is not None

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
        return parts[::-1] if len(board) <= _MOST_HOLES_QUICKLY_ANALYSED else parts

    def _use_analysis(self, piece: Piece, checks: int, *, of_regular_parts: bool) -> Steps:
        """Counting and compression, which settle regular boards that are too large to exhaust.

        It takes either the regular parts or the irregular ones, so that those can wait longer.
        """
        for part in self._parts_to_count(piece):
            is_whole = len(part) == len(piece.board)
            if not is_whole and (is_tree(part) or len(part) <= self._won_up_to.get(piece, 0)):
                continue
            analysis = self._analysis(part)
            if analysis.is_regular != of_regular_parts:
                yield
                continue
            countings = []
            for profile in analysis.profiles():
                counting = Counting(profile, checks, self._budget)
                countings.append(counting)
                if counting.needed(mask(part.start)) == NEVER:
                    compression = analysis.compression if profile.compressed else None
                    bound = sets_evidence([], profile.sides[1], [counting], compression)
                    self._refute(SubBoardBound(checks, part.holes, bound, len(self._whole)))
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
            self._pieces.offer(piece, Plan(as_rounds(rounds), start_class))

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
            survival = Survival(
                checks, whole.holes, whole, outcome.sets, start_class=None, whole_size=len(whole)
            )
            self._refute(survival)

    def _shrink(self, at_least: int) -> StepsTo[None]:
        if self.refutation is not None:
            yield from shrink(self._whole, self.refutation, self._refute)
        self._shrunk_for = at_least
