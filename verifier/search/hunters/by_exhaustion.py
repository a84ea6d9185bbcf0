"""Deciding a number of checks by trying every way to play, on a part or on the whole board."""

from verifier.search.bound import MAX_EXACT_HOLES
from verifier.search.engine import MOST_COMPILED_HOLES
from verifier.search.exhaustion import Loss, Win, exhaust
from verifier.search.hunters.known_bounds import KnownBounds
from verifier.search.hunters.nearby import plan_nearby
from verifier.search.hunters.obstructions import growing_parts, spider
from verifier.search.hunters.plans import Piece, Plan
from verifier.search.hunters.refutations import (
    Survival,
    exhaust_piece,
    fullest_class,
)
from verifier.search.hunters.sub_boards import SubBoard
from verifier.search.hunters.sweep import sweep
from verifier.search.hunters.sweep_orders import first_orders, is_tree
from verifier.search.space import Space, as_rounds
from verifier.search.turns import Steps, StepsTo, give_up_after

# Each part that is tried as an obstruction is so many times as large as the one before.
_GROWTH_FOR_EXHAUSTION = 1.25
# A part is no obstruction if the checks win on it. On all but small parts, a short search for a win
# is cheaper than exhaustion.
_WORK_TO_RULE_OUT_A_PART = 300_000
_FEWEST_HOLES_TO_RULE_OUT = 30


class ByExhaustion:
    def __init__(self, known: KnownBounds) -> None:
        self._known = known

    def on_growing_parts(self, piece: Piece, checks: int) -> Steps:
        """Try ever larger parts. The whole piece comes last, so this may also end in a win."""
        board = self._known.with_true_start(piece)
        if board is None:
            return
        if checks == 1 and is_tree(board):
            survival = yield from self._survival_on_a_spider(board)
            if survival is not None:
                self._known.refute(survival)
                return
        for part in growing_parts(board, _GROWTH_FOR_EXHAUSTION, MOST_COMPILED_HOLES):
            is_whole = part is board
            if not is_whole and len(part) <= self._known.won_up_to.get(piece, 0):
                continue
            if is_whole or not (yield from self._is_easily_won(part, checks)):
                outcome = yield from exhaust_piece(part, checks, len(self._known.whole))
                if outcome is None:
                    return
                if isinstance(outcome, Survival):
                    self._known.refute(outcome)
                    return
                # A win is a plan only if it has beaten a whole class of the whole piece.
                _, start_class = fullest_class(part)
                if is_whole and start_class is not None:
                    self._known.pieces.offer(piece, Plan(as_rounds(outcome.rounds), start_class))
            self._known.won_up_to[piece] = len(part)

    def _survival_on_a_spider(self, tree: SubBoard) -> StepsTo[Survival | None]:
        """The refutation of one check on a tree, which needs no search for the right part."""
        holes = spider(tree.game.moves)
        part = None if holes is None else tree.part(holes)
        if part is None:
            return None
        outcome = yield from exhaust_piece(part, 1, len(self._known.whole))
        return outcome if isinstance(outcome, Survival) else None

    def _is_easily_won(self, part: SubBoard, checks: int) -> StepsTo[bool]:
        for order in first_orders(part):
            yield
            if sweep(part, order, checks, checks) is not None:
                return True
        if len(part) < _FEWEST_HOLES_TO_RULE_OUT:
            return False
        steps = plan_nearby(part, checks)
        plan = yield from give_up_after(_WORK_TO_RULE_OUT_A_PART, steps, self._known.budget)
        return plan is not None

    def from_the_start(self, checks: int) -> Steps:
        """From a few holes, the bunny may be caught before it has spread through any piece."""
        game = self._known.game
        if len(game.moves) > MAX_EXACT_HOLES:
            return
        space = Space(game, checks, self._known.budget)
        outcome = yield from exhaust(space, space.start)
        if isinstance(outcome, Win):
            rounds = as_rounds(outcome.rounds)
            self._known.note_win(rounds, max(map(len, rounds)))
        elif isinstance(outcome, Loss):
            whole = self._known.whole
            survival = Survival(
                checks, whole.holes, whole, outcome.sets, start_class=None, whole_size=len(whole)
            )
            self._known.refute(survival)
