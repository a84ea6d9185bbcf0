"""The fewest checks where the bunny flees, is poisoned or has hidden states, or hunters walk.

Each number of checks is decided by a search of its own. The plain game on the same moves gives a
bound too. Fleeing and poison only help the hunter, so against them it is an upper bound. Having to
walk only hinders the hunter, so there it is a lower bound.
"""

from collections.abc import Callable, Sequence
from math import comb

from verifier.model.board import Board, Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import LimitReached, Stop
from verifier.search.analysis import Analysis
from verifier.search.bound import Bound, hideouts_evidence
from verifier.search.counting import NEVER
from verifier.search.hunters.bracket import Bracket
from verifier.search.hunters.walking import walked_sweep
from verifier.search.simple_bounds import hideout_without_holes
from verifier.search.solve import Attempt
from verifier.search.turns import Steps, Task, in_turns, take_step

# A search lists all its rounds in one go, and no other method gets a turn meanwhile.
_MOST_ROUNDS_TO_LIST = 100_000
# The search with the fewest checks settles most small games within this work, so the other tasks
# wait for it.
_HEAD_START = 100_000
# A search with too many rounds to list waits until the job has done this much work, or until the
# plain game has been settled.
_WORK_FOR_THE_PLAIN_GAME = 10_000_000


class Climb:
    """Bounds on the fewest checks, as in `Bracket`. The lower one climbs a check at a time.

    `at_least`, `at_most` and `sequence` are sound whenever `steps` is interrupted.
    """

    def __init__(
        self, game: Game, budget: Budget, analysis: Callable[[], Analysis], any_sequence: bool
    ) -> None:
        self._game = game
        self._budget = budget
        self._analysis = analysis
        self._any_sequence = any_sequence
        self._attempts: dict[int, Attempt] = {}
        self._plain_game_has_had_its_turn = False
        self.at_least = 1
        # The proof that one check fewer than `at_least` never wins, and the holes that it rests on.
        self.fewer: Bound | None = None
        self.obstruction: Sequence[int] | None = None
        # The proof that no number of checks wins, if some bunny need never come to a hole.
        self.hopeless: Bound | None = None
        out_of_reach = hideout_without_holes(game)
        if out_of_reach is not None:
            self.hopeless = Bound(NEVER, lambda: hideouts_evidence([out_of_reach]))
        self._best = [] if self.hopeless else every_hole(game)
        self.at_most = max(1, max(map(len, self._best), default=len(game.board.holes)))

    def sequence(self) -> list[Checks]:
        return self._best

    def checks_in_all(self) -> int:
        return len(self._best) * self.at_most

    def attempt_with(self, checks: int) -> Attempt:
        """The search for so many checks, as far as it has got."""
        if checks not in self._attempts:
            self._attempts[checks] = Attempt(
                self._game, checks, self._budget, self._analysis, self._any_sequence
            )
        return self._attempts[checks]

    @property
    def is_settled(self) -> bool:
        return self.hopeless is not None or self.at_least >= self.at_most

    def steps(self, with_small_obstruction: bool = False) -> Steps:
        tasks = [
            Task(self._decide, self._fewest_checks_in_doubt, share=4),
            Task(self._decide, self._most_checks_in_doubt, delay=_HEAD_START),
            Task(
                self._use_the_plain_game,
                lambda: (with_small_obstruction,),
                delay=_HEAD_START / 10,
            ),
        ]
        turns = in_turns(tasks, self._budget)
        while not self.is_settled and take_step(turns):
            yield

    def _can_list_rounds(self, checks: int) -> bool:
        return comb(len(self._game.board.holes) + checks, checks) <= _MOST_ROUNDS_TO_LIST

    def _fewest_checks_in_doubt(self) -> tuple[int] | None:
        """The question whose answer raises the lower bound, or settles the matter."""
        # A search with very many rounds may never give its turn back, so the plain game goes first.
        may_begin = self._can_list_rounds(self.at_least) or self._plain_game_has_had_its_turn
        return (self.at_least,) if may_begin else None

    def _most_checks_in_doubt(self) -> tuple[int] | None:
        """The question whose answer may lower the upper bound, if a search can take it on."""
        checks = self.at_least
        while checks + 1 < self.at_most and self._can_list_rounds(checks + 1):
            checks += 1
        return (checks,) if checks > self.at_least else None

    def _offer(self, sequence: list[Checks], checks: int) -> None:
        if checks < self.at_most:
            self._best = sequence
            self.at_most = checks

    def _refute(self, checks: int, bound: Bound, holes: Sequence[int] | None) -> None:
        if checks + 1 >= self.at_least:
            self.fewer = bound
            self.obstruction = holes
            self.at_least = checks + 1
            # The searches with so few checks are of no further use, and may hold much memory.
            self._attempts = {
                more: attempt for more, attempt in self._attempts.items() if more > checks
            }

    def _decide(self, checks: int) -> Steps:
        """Search with so many checks until a sequence wins, or it is proved that none does."""
        attempt = self.attempt_with(checks)
        try:
            while attempt.best is None and take_step(attempt.steps):
                yield
        except LimitReached as limit:
            if limit.stop is not Stop.SIZE:
                raise
            # The limit has ended this search's steps. Whoever asks for it again gets a new search,
            # which reaches the same limit and can report it.
            del self._attempts[checks]
        if attempt.best is not None:
            self._offer(attempt.best, checks)
        elif attempt.bound.rounds == NEVER:
            self._refute(checks, attempt.bound, None)

    def _use_the_plain_game(self, with_small_obstruction: bool) -> Steps:
        game, rules = self._game, self._game.rules
        if not rules.hunter_checks_anywhere:
            walked = walked_sweep(game, self._budget)
            if walked is not None:
                rounds, hunters = walked
                self._offer(rounds, hunters)
        # A win in the plain game is a win here if any state can be checked at any time. A loss
        # there is a loss here if the only further rule is that the hunters walk.
        wins_carry_over = rules.hunter_checks_anywhere and None not in rules.hole_of
        losses_carry_over = rules.is_plain
        if not wins_carry_over and not losses_carry_over:
            self._plain_game_has_had_its_turn = True
            return
        states_as_holes = Board(tuple(range(len(game.moves))), game.moves)
        plain = Bracket(Game(states_as_holes, start=game.start_indices), self._budget)
        steps = plain.steps(with_small_obstruction and losses_carry_over)
        checks_offered = NEVER
        has_more_steps = True
        while has_more_steps:
            has_more_steps = take_step(steps)
            if wins_carry_over and plain.at_most < checks_offered:
                checks_offered = plain.at_most
                rounds = [_holes_of(game, checked) for checked in plain.sequence()]
                self._offer(rounds, max(map(len, rounds)))
            if losses_carry_over and plain.fewer is not None:
                self._refute(plain.at_least - 1, plain.fewer, plain.obstruction)
            self._plain_game_has_had_its_turn = self._budget.work > _WORK_FOR_THE_PLAIN_GAME
            yield
        self._plain_game_has_had_its_turn = True


def _holes_of(game: Game, states: Checks) -> Checks:
    holes = (game.rules.hole_of[state] for state in states)
    return tuple(sorted({hole for hole in holes if hole is not None}))


def every_hole(game: Game) -> list[Checks]:
    """A sequence that checks every hole in which a bunny may be.

    It takes more than one round only if some bunnies start in hidden states that are in no hole.
    """
    rounds = []
    states = set(game.start_indices)
    while states:
        rounds.append(_holes_of(game, tuple(states)))
        hidden = {state for state in states if game.rules.hole_of[state] is None}
        hidden.difference_update(game.rules.traps)
        states = {target for state in hidden for target in game.moves[state]}
    return rounds
