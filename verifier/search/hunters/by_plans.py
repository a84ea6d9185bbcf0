"""Upper bounds: quick searches for a sequence or a plan that takes fewer checks."""

from verifier.search.beam import beam_search
from verifier.search.counting import Scale
from verifier.search.greedy import greedy_sequence
from verifier.search.hunters.known_bounds import MOST_HOLES_OF_A_SMALL_PIECE, KnownBounds
from verifier.search.hunters.nearby import plan_nearby
from verifier.search.hunters.plans import Piece, Plan
from verifier.search.hunters.sweep import sweep
from verifier.search.hunters.sweep_orders import first_orders, further_orders, is_tree
from verifier.search.space import Space, as_rounds, mask
from verifier.search.turns import Steps

# The largest boards that are given to the search nearby, and to further sweeps.
_MOST_HOLES_NEARBY = 5_000
_MOST_HOLES_REORDERED = 20_000
_MOST_HOLES_FOR_BEAMS = 150
_BEAM_WIDTHS = (4, 16, 64, 256, 1024)


class ByPlans:
    def __init__(self, known: KnownBounds) -> None:
        self._known = known
        # The pieces that have had their first sweeps. The costlier methods wait for those.
        self.swept: set[Piece] = set()

    def try_greedy(self) -> None:
        """With as many checks as the lower bound, this settles a long line or ring at once."""
        rounds = greedy_sequence(self._known.game, self._known.at_least, self._known.budget)
        if rounds is not None:
            self._known.note_win(rounds, self._known.at_least)

    def sweep_piece(self, piece: Piece) -> Steps:
        """Look for a better plan by sweeping the piece, in a few likely orders and then more."""
        board = piece.board
        if piece not in self.swept:
            for order in first_orders(board):
                self._known.pieces.offer(
                    piece, sweep(board, order, self._known.goal, piece.plan.checks - 1)
                )
                if self._known.hardest is not piece:
                    return
                yield
            self.swept.add(piece)
        has_a_suitable_size = MOST_HOLES_OF_A_SMALL_PIECE < len(board) <= _MOST_HOLES_REORDERED
        if has_a_suitable_size and not is_tree(board):
            for order in further_orders(board):
                yield
                self._known.pieces.offer(
                    piece, sweep(board, order, self._known.goal, piece.plan.checks - 1)
                )

    def win_by_beams(self, piece: Piece, checks: int) -> Steps:
        """Ever wider beams. They may check anywhere, which suits a small and tangled piece."""
        board = piece.board
        if len(board) > _MOST_HOLES_FOR_BEAMS:
            return
        space = Space(board.game, checks, self._known.budget)
        space.start = mask(board.classes[0])
        by_moves = Scale([len(targets) for targets in board.game.moves])
        for width in _BEAM_WIDTHS:
            rounds = yield from beam_search(space, (), by_moves, width)
            if rounds is not None:
                self._known.pieces.offer(piece, Plan(as_rounds(rounds), first_class=0))
                return

    def win_nearby(self, piece: Piece, checks: int) -> Steps:
        if len(piece.board) <= _MOST_HOLES_NEARBY:
            plan = yield from plan_nearby(piece.board, checks)
            self._known.pieces.offer(piece, plan)
