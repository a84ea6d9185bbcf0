"""What is known so far of the fewest checks of a plain game. Every method adds to it."""

from collections.abc import Sequence

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.search.bound import Bound
from verifier.search.counting import NEVER
from verifier.search.hunters.plans import HardestFirst, Piece, Plan, whole_sequence
from verifier.search.hunters.refutations import (
    Refutation,
    WholeGameBound,
)
from verifier.search.hunters.sub_boards import SubBoard, is_piece, strong_components

# Exhaustion decides a piece of up to so many holes before any other method could help.
MOST_HOLES_OF_A_SMALL_PIECE = 16


class KnownBounds:
    """A lower and an upper bound on the fewest checks: `at_least` and `at_most`.

    The bounds and `sequence` are sound at every moment. If `wanted` is given, the bounds need not
    meet: it is enough to know whether that many checks win.
    """

    def __init__(self, game: Game, budget: Budget, wanted: int | None) -> None:
        self.game = game
        self.budget = budget
        self.wanted = wanted
        self.whole = SubBoard.whole(game, budget)
        # It shows that one check fewer than `at_least` loses.
        self.refutation: Refutation | None = None
        # The best sequence that is not put together from the pieces' plans. To begin with, it is
        # one round that checks every start.
        self._direct: list[Checks] = [tuple(game.start_indices)]
        self._direct_checks = len(game.start)
        # The strong components, upstream first: pieces, and holes that bunnies only pass through.
        self._components: list[Piece | int] = []
        self.pieces = HardestFirst([])
        # For each piece, the size up to which its parts are known to be no obstruction.
        self.won_up_to: dict[Piece, int] = {}

    @property
    def at_least(self) -> int:
        return 1 if self.refutation is None else self.refutation.checks + 1

    @property
    def at_most(self) -> int:
        if not self.pieces:
            return self._direct_checks
        return min(self._direct_checks, self.pieces.most_checks)

    @property
    def fewer(self) -> Bound | None:
        """The proof that one check fewer than `at_least` never wins. None if `at_least` is 1."""
        return None if self.refutation is None else Bound(NEVER, self.refutation.evidence)

    @property
    def obstruction(self) -> Sequence[int] | None:
        """The holes that the proof `fewer` rests on."""
        return None if self.refutation is None else self.refutation.holes

    @property
    def hardest(self) -> Piece:
        return self.pieces.hardest

    @property
    def goal(self) -> int:
        """The checks for which the game is to be decided next."""
        return self.at_least if self.wanted is None else self.wanted

    @property
    def is_settled(self) -> bool:
        return self.at_most <= self.goal or self.at_least > self.goal

    def sequence(self) -> list[Checks]:
        """A sequence that wins with `at_most` checks a round."""
        if self._direct_checks == self.at_most:
            return self._direct
        return whole_sequence(self._components, self.game.sources)

    def checks_in_all(self) -> int:
        """About how many checks `sequence` has in all its rounds, without putting it together."""
        plan = self.hardest.plan if self.pieces else Plan(self._direct)
        return 2 * len(plan.rounds) * plan.checks + len(self._components)

    def note_win(self, rounds: list[Checks], checks: int) -> None:
        """Lower the upper bound: these rounds win the whole game with so many checks."""
        self._direct = rounds
        self._direct_checks = checks

    def note_loss(self, checks: int, bound: Bound) -> None:
        """Raise the lower bound: another search has proved that so many checks lose."""
        self.refute(WholeGameBound(checks, self.whole.holes, bound))

    def refute(self, refutation: Refutation) -> None:
        """Keep the refutation unless it is weaker. One that is as strong has fewer holes."""
        if refutation.checks + 1 >= self.at_least:
            self.refutation = refutation

    def split_into_pieces(self) -> None:
        game = self.game
        components: list[Piece | int] = []
        for holes in strong_components(game.moves, game.sources, self.budget, game.start_indices):
            if not is_piece(holes, game.moves):
                components.append(holes[0])
                continue
            board = self.whole.part(holes, full_start=True)
            assert board is not None
            # The first plan checks the whole of the smallest class in one round.
            smallest = min(range(len(board.classes)), key=lambda at: len(board.classes[at]))
            components.append(Piece(board, Plan([tuple(board.classes[smallest])], smallest)))
        self._components = components
        self.pieces = HardestFirst([each for each in components if isinstance(each, Piece)])

    def with_true_start(self, piece: Piece) -> SubBoard | None:
        """The piece with the game's own starts, as a lower bound needs. None if it has none."""
        return piece.board if self.game.full_start else self.whole.part(piece.board.holes)
