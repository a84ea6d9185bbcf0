"""The fewest checks where the bunny flees, is poisoned or has hidden states, or hunters walk.

Each number of checks is decided by a search of its own. The plain game on the same moves helps from
the side on which it is a bound: fleeing and poison only help the hunter, and walking only hinders.
"""

from collections.abc import Callable, Sequence
from math import comb

from verifier.board import Board
from verifier.game import Checks, Game
from verifier.search.analysis import Analysis
from verifier.search.bound import Bound
from verifier.search.counting import NEVER
from verifier.search.hunters.bracket import Bracket
from verifier.search.hunters.walking import walked_sweep
from verifier.search.simple_bounds import hideout_without_holes
from verifier.search.solve import Attempt
from verifier.search.turns import Steps, Task, in_turns
from verifier.verdict import LimitReached, Stop
from verifier.work import Budget

# A search lists all its rounds in one go, and no other method gets a turn meanwhile.
_MOST_ROUNDS_TO_LIST = 100_000
_WORK_BEFORE_HELP, _WORK_FOR_HELP = 100_000, 10_000_000


class Climb:
    """`at_least`, `at_most` and `sequence` are sound whenever `steps` is interrupted."""

    def __init__(
        self, game: Game, budget: Budget, analysis: Callable[[], Analysis], any_sequence: bool
    ) -> None:
        self._game, self._budget = game, budget
        self._analysis, self._any_sequence = analysis, any_sequence
        self._attempts: dict[int, Attempt] = {}
        self._has_had_help = False
        self.at_least = 1
        # The bound for one check fewer than `at_least`, and the holes that it rests on.
        self.fewer: Bound | None = None
        self.obstruction: Sequence[int] | None = None
        # The bound for any number of checks, if some bunny need never come to a hole.
        self.hopeless: Bound | None = None
        if (states := hideout_without_holes(game)) is not None:
            self.hopeless = Bound(NEVER, lambda: {"rule": "hideouts", "hideouts": [states]})
        self._best = [] if self.hopeless else _every_hole(game)
        self.at_most = max(map(len, self._best), default=len(game.board.holes))

    def sequence(self) -> list[Checks]:
        return self._best

    def checks_in_all(self) -> int:
        return len(self._best) * self.at_most

    def attempt_with(self, checks: int) -> Attempt:
        """The search for so many checks, as far as it has got."""
        if checks not in self._attempts:
            arguments = (self._budget, self._analysis, self._any_sequence)
            self._attempts[checks] = Attempt(self._game, checks, *arguments)
        return self._attempts[checks]

    @property
    def is_settled(self) -> bool:
        return self.hopeless is not None or self.at_least >= self.at_most

    def steps(self, with_small_obstruction: bool = False) -> Steps:
        tasks = [
            Task(self._decide, self._about_fewest_checks, share=4),
            Task(self._decide, self._about_more_checks, delay=_WORK_BEFORE_HELP),
            Task(
                self._use_the_plain_game,
                lambda: (with_small_obstruction,),
                delay=_WORK_BEFORE_HELP / 10,
            ),
        ]
        turns = in_turns(tasks, self._budget)
        while not self.is_settled and next(turns, self) is not self:
            yield

    def _can_list_rounds(self, checks: int) -> bool:
        return comb(len(self._game.board.holes) + checks, checks) <= _MOST_ROUNDS_TO_LIST

    def _about_fewest_checks(self) -> tuple[int] | None:
        # A search with very many rounds may never give its turn back, so help must come first.
        may_begin = self._can_list_rounds(self.at_least) or self._has_had_help
        return (self.at_least,) if may_begin else None

    def _about_more_checks(self) -> tuple[int] | None:
        checks = self.at_least
        while checks + 1 < self.at_most and self._can_list_rounds(checks + 1):
            checks += 1
        return (checks,) if checks > self.at_least else None

    def _offer(self, sequence: list[Checks], checks: int) -> None:
        if checks < self.at_most:
            self._best, self.at_most = sequence, checks

    def _refute(self, checks: int, bound: Bound, holes: Sequence[int] | None) -> None:
        if checks + 1 >= self.at_least:
            self.fewer, self.obstruction, self.at_least = bound, holes, checks + 1
            self._attempts = {k: kept for k, kept in self._attempts.items() if k > checks}

    def _decide(self, checks: int) -> Steps:
        attempt = self.attempt_with(checks)
        try:
            while attempt.best is None and next(attempt.steps, self) is not self:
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
        if not rules.hunter_checks_anywhere and (walk := walked_sweep(game, self._budget)):
            self._offer(*walk)
        wins_carry_over = rules.hunter_checks_anywhere and None not in rules.hole_of
        if not wins_carry_over and not rules.is_plain:
            self._has_had_help = True
            return
        states = Board(tuple(range(len(game.moves))), game.moves)
        plain = Bracket(Game(states, start=game.start_indices), self._budget)
        at_most = NEVER
        for _ in _then_once_more(plain.steps(with_small_obstruction and rules.is_plain)):
            if wins_carry_over and plain.at_most < at_most:
                at_most = plain.at_most
                rounds = [_holes_of(game, checked) for checked in plain.sequence()]
                self._offer(rounds, max(map(len, rounds)))
            if rules.is_plain and plain.fewer is not None:
                self._refute(plain.at_least - 1, plain.fewer, plain.obstruction)
            self._has_had_help = self._budget.work > _WORK_FOR_HELP
            yield
        self._has_had_help = True


def _then_once_more(steps: Steps) -> Steps:
    yield from steps
    yield


def _holes_of(game: Game, states: Checks) -> Checks:
    holes = (game.rules.hole_of[state] for state in states)
    return tuple(sorted({hole for hole in holes if hole is not None}))


def _every_hole(game: Game) -> list[Checks]:
    """Check every hole in which a bunny may be, until those in no hole have all come to one."""
    rounds, states = [], set(game.start_indices)
    while states:
        rounds.append(_holes_of(game, tuple(states)))
        hidden = [state for state in states if game.rules.hole_of[state] is None]
        states = {target for state in hidden for target in game.moves[state]}
    return rounds
