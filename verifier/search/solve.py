"""The search for one number of checks: cheap methods first, until the two bounds meet."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

from verifier.model.board import Checks
from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import LimitReached
from verifier.search.analysis import Analysis
from verifier.search.beam import beam_search
from verifier.search.bound import MAX_EXACT_HOLES, Bound, hideouts_evidence, sets_evidence
from verifier.search.compression import Compression
from verifier.search.costs import CostSearch, measure_costs
from verifier.search.counting import NEVER, Counting
from verifier.search.engine import MOST_COMPILED_HOLES, can_compile
from verifier.search.exact import ExactSearch
from verifier.search.greedy import greedy_sequence
from verifier.search.hunters.bracket import Bracket
from verifier.search.hunters.joined import joined_sweeps
from verifier.search.orders import Peeling
from verifier.search.patterns import with_pattern_if_cheap
from verifier.search.positions import PositionSpace
from verifier.search.progress import Progress
from verifier.search.simple_bounds import hideout_without_holes, hideouts, refuge, visits_bound
from verifier.search.space import Space, as_rounds, mask
from verifier.search.turns import Steps, Task, in_turns, take_step

_WORK_FOR_A_QUICK_TRY = 60_000
# A beam's width is the number of sets that it keeps after each round.
_FIRST_BEAM_WIDTH = 4
_BEAM_GROWTH = 4
_SECOND_BEAM_WIDTH = _FIRST_BEAM_WIDTH * _BEAM_GROWTH
# The next wider beam is tried once the exact search holds this many times that width in sets.
_SETS_PER_BEAM_PLACE = 4000
_WIDTH_OF_BEAM_BY_COSTS = 200
# The search by costs and the search by counting take turns. The one that is likelier to settle the
# board gets this many times the work of the other.
_SHARE_OF_THE_LIKELIER = 6
# Counting settles most grids in less time than the search by costs takes to load Numba.
_HEAD_START_OF_COUNTING = 2_000_000
# The exact search settles most games that it can in less time than the search for cores takes to
# load Numba. That search has a table with a row for each round that can be played.
_WORK_BEFORE_CORES = 500_000
_MOST_ENTRIES_FOR_CORES = 1_000_000
_WIDEST_BEAM_BESIDE_CORES = 256
_SHARE_OF_CORES = 20


class Attempt:
    """The search for the shortest sequence with so many checks a round.

    `best` is the shortest winning sequence so far, and `bound` the best lower bound on the rounds.
    Both are sound whenever `run` or `steps` is interrupted.
    """

    def __init__(
        self,
        game: Game,
        checks: int,
        budget: Budget,
        analysis: Callable[[], Analysis],
        any_sequence: bool,
    ) -> None:
        self._game = game
        self._budget = budget
        self._analysis = analysis
        self._any_sequence = any_sequence
        self.checks = checks
        # Further checks would have no hole to go to.
        self._checks = min(checks, len(game.board.holes))
        self.best: list[Checks] | None = None
        # That a sequence takes at least one round needs no evidence.
        self.bound = Bound(1, lambda: {})
        self.countings: list[Counting] = []
        # What is known about other numbers of checks, if it was in doubt whether these win.
        self.bracket: Bracket | None = None
        # The most sets that one search has held, for reports of progress.
        self._sets = 0
        self.steps = self._take_steps()

    @property
    def _to_beat(self) -> int:
        return NEVER if self.best is None else len(self.best)

    @property
    def _settled(self) -> bool:
        if self._any_sequence and self.best is not None:
            return True
        return self.bound.rounds >= self._to_beat

    def run(self) -> None:
        self._budget.status = self._status
        for _ in self.steps:
            pass

    def offer(self, sequence: list[Checks] | None) -> None:
        """Keep this winning sequence if it is the shortest so far."""
        if sequence is not None and len(sequence) < self._to_beat:
            self.best = sequence

    def _take_steps(self) -> Steps:
        self._use_simple_bounds()
        # This is tried even if any sequence will do, since one that the caller has offered may be
        # much longer than the greedy one.
        if self.bound.rounds < self._to_beat:
            self._use_greedy()
        if guards_suffice(self._game):
            stages = [self._use_sweeps, self._try_quickly, self._decide, self._search_sets]
        else:
            stages = [self._try_quickly, self._search_positions]
        for stage in stages:
            if not self._settled:
                yield from stage()
        if self.best is not None and not self._any_sequence and guards_suffice(self._game):
            self.best = with_pattern_if_cheap(self._game, self._checks, self.best, self._budget)

    def _status(self, seconds: float) -> Progress:
        rounds = None if self.best is None else len(self.best)
        compiling = self._budget.is_compiling
        return Progress(
            self.checks, self.bound.rounds, rounds, self._sets, seconds, compiling=compiling
        )

    def _raise_bound(self, rounds: int, evidence: Callable[[], dict[str, Any]]) -> None:
        if rounds > self.bound.rounds:
            self.bound = Bound(rounds, evidence)

    def _use_simple_bounds(self) -> None:
        if self._game.rules.is_plain:
            self._use_refuge_and_visits()
        elif self._game.rules.moves_ignore_checks:
            self._use_hideouts()

    def _use_refuge_and_visits(self) -> None:
        game, checks = self._game, self._checks
        holes = refuge(game, checks, self._budget)
        if holes is not None:
            self._raise_bound(NEVER, lambda: {"rule": "refuge", "holes": holes})
            return
        self._raise_bound(visits_bound(game, checks, self._budget), lambda: {"rule": "visits"})
        if checks < len(game.start) and len(game.moves) <= MAX_EXACT_HOLES:
            # One round cannot check the whole start.
            self._raise_bound(2, lambda: sets_evidence([[mask(game.start_indices)]]))

    def _use_hideouts(self) -> None:
        out_of_reach = hideout_without_holes(self._game)
        if out_of_reach is not None:
            self._raise_bound(NEVER, lambda: hideouts_evidence([out_of_reach]))
            return
        # Each hideout takes a check of its own.
        found = hideouts(self._game)
        self._raise_bound(ceil(len(found) / self._checks), lambda: hideouts_evidence(found))

    def _use_greedy(self) -> None:
        if _plain_sequences_win(self._game):
            self.offer(greedy_sequence(self._game, self._checks, self._budget))

    def _use_sweeps(self) -> Steps:
        self.offer(joined_sweeps(self._game, self._checks, self._budget))
        yield

    def _try_quickly(self) -> Steps:
        """A short exact search, which settles a small game sooner than it could be analysed."""
        if len(self._game.moves) <= MAX_EXACT_HOLES:
            with self._budget.attempt(_WORK_FOR_A_QUICK_TRY):
                space = space_of(self._game, self._checks, self._budget)
                for _ in self._search_exactly(space, compression=None, beam_width=NEVER):
                    pass
        yield

    def _decide(self) -> Steps:
        """Find out whether any sequence wins, which is much easier than finding the shortest."""
        if self.best is not None or self.bracket is not None:
            return
        self.bracket = bracket = Bracket(self._game, self._budget, self._analysis, self._checks)
        yield from bracket.steps()
        if bracket.at_most <= self._checks:
            self.offer(bracket.sequence())
        elif bracket.fewer is not None and bracket.at_least > self._checks:
            self.bound = bracket.fewer

    def _require_exact_search(self) -> None:
        if len(self._game.moves) > MAX_EXACT_HOLES:
            raise LimitReached(
                f"the quick methods leave a gap, and the exact search takes at most"
                f" {MAX_EXACT_HOLES:,} holes"
            )

    def _search_positions(self) -> Steps:
        """The full search of a game in which every possible round has to be tried."""
        self._require_exact_search()
        if _plain_sequences_win(self._game):
            yield from self._use_beam(
                Space(self._game, self._checks, self._budget), _FIRST_BEAM_WIDTH
            )
        space = PositionSpace(self._game, self._checks, self._budget)
        yield from self._use_beam(space, _FIRST_BEAM_WIDTH)
        exact = self._search_exactly(space, compression=None, beam_width=_SECOND_BEAM_WIDTH)
        own_work: float = 0
        while own_work < _WORK_BEFORE_CORES or not self._suits_cores(space):
            work_before = self._budget.work
            if not take_step(exact):
                return
            own_work += self._budget.work - work_before
            yield
        del exact
        by_cores = Task(partial(self._search_for_cores, space), share=_SHARE_OF_CORES)
        yield from self._until_settled([by_cores, Task(partial(self._use_wider_beams, space))])

    def _until_settled(self, tasks: list[Task]) -> Steps:
        for _ in in_turns(tasks, self._budget):
            if self._settled:
                return
            yield

    def _suits_cores(self, space: PositionSpace) -> bool:
        if self.best is None or self._game.rules.hunter_has_memory:
            return False
        entries = len(space.every_round()) * max(space.width, len(self.best))
        return entries <= _MOST_ENTRIES_FOR_CORES and can_compile(space.width, self._budget)

    def _search_for_cores(self, space: PositionSpace) -> Steps:
        from verifier.search.cores import CoreSearch

        images = [space.images(state) for state in range(space.width)]
        outermost_first = Peeling(self._game.rules.neighbours).order
        search = CoreSearch(space.start, images, outermost_first, self._to_beat, self._budget)

        def evidence(rounds: int) -> dict[str, Any]:
            return space.evidence(search.layers(rounds))

        while not self._settled:
            for _ in search.try_for(self.bound.rounds):
                self._sets = max(self._sets, search.sets)
                yield
            self._raise_bound(search.lower_bound, partial(evidence, search.lower_bound))
            if search.sequence is not None:
                rounds = space.every_round()
                self.offer(as_rounds(rounds[option] for option in search.sequence))

    def _use_wider_beams(self, space: PositionSpace) -> Steps:
        width = _SECOND_BEAM_WIDTH
        while width <= _WIDEST_BEAM_BESIDE_CORES:
            yield from self._use_beam(space, width)
            width *= _BEAM_GROWTH

    def _search_sets(self) -> Steps:
        """The full search of a game in which guards suffice, by two methods in turns."""
        self._require_exact_search()
        by_costs = Task(self._search_by_costs, delay=_HEAD_START_OF_COUNTING)
        by_counting = Task(partial(self._search_by_counting, by_costs))
        yield from self._until_settled([by_counting, by_costs])

    def _search_by_counting(self, by_costs: Task) -> Steps:
        """Counting bounds and a beam for each, then the exact search that they guide."""
        analysis = self._analysis()
        start = mask(self._game.start_indices)
        space = None
        profile = yield from analysis.profile_without_sides()
        if profile is not None:
            counting = Counting(profile, self._checks, self._budget)
            evidence = partial(sets_evidence, [], profiles=[profile])
            self._raise_bound(counting.needed(start), evidence)
            yield
        while profile := (yield from analysis.profile(len(self.countings))):
            counting = Counting(profile, self._checks, self._budget)
            self.countings.append(counting)
            compression = analysis.compression if profile.compressed else None
            evidence = partial(sets_evidence, [], profile.sides[1], [profile], compression)
            self._raise_bound(counting.needed(start), evidence)
            yield
            if len(self._game.moves) <= MOST_COMPILED_HOLES:
                space = space or Space(self._game, self._checks, self._budget, analysis.moves)
                yield from self._use_beam(space, _FIRST_BEAM_WIDTH)
        if space is None:
            space = Space(self._game, self._checks, self._budget, analysis.moves)
            yield from self._use_beam(space, _FIRST_BEAM_WIDTH)
        # Counting is the likelier to settle a regular board, and costs an irregular one.
        if analysis.is_regular:
            by_costs.share = 1 / _SHARE_OF_THE_LIKELIER
        else:
            by_costs.share = _SHARE_OF_THE_LIKELIER
        yield from self._search_exactly(space, analysis.compression, _SECOND_BEAM_WIDTH)

    def _search_by_costs(self) -> Steps:
        """Try to win in as many rounds as the lower bound. Each failure raises that bound."""
        game, checks = self._game, self._checks
        has_two_sides = game.colours is not None
        if not has_two_sides or self.best is None or len(game.moves) > MOST_COMPILED_HOLES:
            return
        space = Space(game, checks, self._budget)
        clearing = yield from measure_costs(game, space, checks * self._to_beat)
        if clearing is None:
            return
        search = CostSearch(game, space, clearing)
        self._raise_bound(search.first_bound, partial(search.evidence, [], search.first_bound))
        while not self._settled:
            rounds = self.bound.rounds
            # A beam often finds a sequence quickly, but only the failure of a full search is proof.
            found = yield from search.search(rounds, _WIDTH_OF_BEAM_BY_COSTS)
            if found.sequence is None:
                found = yield from search.search(rounds)
            self._sets = max(self._sets, search.sets)
            if found.sequence is None:
                self._raise_bound(rounds + 1, partial(search.evidence, found.layers, rounds + 1))
            else:
                self.offer(as_rounds(found.sequence))

    def _use_beam(self, space: Space | PositionSpace, width: int) -> Steps:
        if not self._settled:
            scale = self._analysis().by_moves
            found = yield from beam_search(space, self.countings, scale, width, self._to_beat)
            self.offer(None if found is None else as_rounds(found))

    def _search_exactly(
        self, space: Space | PositionSpace, compression: Compression | None, beam_width: int
    ) -> Steps:
        """The exact search. As it grows, ever wider beams are tried, from `beam_width` up."""
        search = ExactSearch(space, self.countings)
        # The evidence is made later, and must name only the countings that this search has used.
        profiles = [counting.profile for counting in self.countings]

        def evidence(rounds: int) -> dict[str, Any]:
            if isinstance(space, PositionSpace):
                return space.evidence(search.layers(rounds))
            return sets_evidence(search.layers(rounds), space.sides[1], profiles, compression)

        while not self._settled:
            yield from search.advance(self._to_beat)
            self._sets = max(self._sets, search.sets)
            self._raise_bound(search.lower_bound, partial(evidence, search.lower_bound))
            if search.sequence is not None:
                self.offer(as_rounds(search.sequence))
            elif search.sets > beam_width * _SETS_PER_BEAM_PLACE:
                yield from self._use_beam(space, beam_width)
                beam_width *= _BEAM_GROWTH


def guards_suffice(game: Game) -> bool:
    """Whether a search may try only unions of guards as rounds, and store only reachable sets.

    Otherwise it must try every round, and store the poison and the hunters' places as well.
    """
    return game.rules.is_plain and game.rules.hunter_checks_anywhere


def space_of(game: Game, checks: int, budget: Budget) -> Space | PositionSpace:
    if guards_suffice(game):
        return Space(game, checks, budget)
    return PositionSpace(game, checks, budget)


def _plain_sequences_win(game: Game) -> bool:
    """Whether a sequence that wins the plain game on the same moves wins this game too.

    It does if the only further rules are fleeing and poison, since those only help the hunter.
    """
    return game.rules.one_state_to_a_hole and game.rules.hunter_checks_anywhere
