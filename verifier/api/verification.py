"""Does a strategy guarantee capture?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import Literal, get_args

from strategies.errors import InputError
from strategies.limits import MAX_ROUNDS, require_whole, require_within
from strategies.sequence import CheckSequence, Hole, unroll
from verifier.api.reading import Referee, Strategy, default_horizon
from verifier.api.taking import take_rounds
from verifier.code.repeats import repeating_form
from verifier.game import Game
from verifier.looping import rounds_of
from verifier.reach.decide import SafeStates, longest_walk, reachable_at
from verifier.reach.diagnosis import diagnose
from verifier.reach.escapes import count_escapes, simplest_escapes
from verifier.reach.hunt import Hunt
from verifier.reach.hunters import require_walkable
from verifier.reach.replay import replay_capture, replay_escape
from verifier.verdict import (
    Captures,
    Escapes,
    InternalError,
    LimitReached,
    Undecided,
    Verification,
    Walk,
)

Engine = Literal["sets", "z3", "both"]


def verify(
    game: Game,
    strategy: Strategy,
    *,
    within: int | None = None,
    engine: Engine = "sets",
    traces: int = 1,
    horizon: int | None = None,
) -> Verification:
    """Decide whether the strategy catches every bunny, by round `within` if that is given.

    A refutation holds up to `traces` escapes. An iterator or endless code is followed for `horizon`
    rounds; if it has neither won nor ended by then, the verdict is Unknown. Code is run at least
    twice, and is refused if its rounds differ.
    """
    if engine not in get_args(Engine):
        raise InputError(f"the engine is sets, z3 or both, not {engine!r}")
    for name, value in (("traces", traces), ("within", within), ("horizon", horizon)):
        if value is not None:
            require_whole(value, name, 1)
    horizon = horizon or within or default_horizon(game)
    # A deadline may lie past the limit, since the strategy may win long before it.
    if within is None:
        require_within(horizon, MAX_ROUNDS, "the horizon", "rounds")
    try:
        taken = take_rounds(game, strategy, min(horizon, MAX_ROUNDS), referee(game))
    except LimitReached as limit:
        return Undecided(str(limit), game.with_checks(game.checks or 1), CheckSequence(()))
    verdict = _verify_taken(game, taken.sequence, taken.goes_on, within, engine, traces)
    return replace(verdict, notes=taken.notes)


def referee(game: Game) -> Referee:
    """A function that tells running code whether its rounds so far have won, and by when."""

    def caught_by(sequence: CheckSequence) -> int | None:
        hunt = hunt_of(game.with_checks(game.checks or max(1, sequence.width)), sequence)
        walk = longest_walk(hunt)
        return None if walk is None else _captures(hunt, sequence, walk).rounds

    return caught_by


def _verify_taken(
    game: Game,
    sequence: CheckSequence,
    goes_on: bool,
    within: int | None,
    engine: Engine,
    traces: int,
) -> Verification:
    """The verdict on these rounds. `goes_on` says that the strategy has more after them."""
    game = game.with_checks(game.checks or max(1, sequence.width))
    try:
        if not game.rules.hunter_checks_anywhere:
            require_walkable(game, rounds_of(game.board, sequence))
        if goes_on and (within is None or within > len(sequence)):
            return _verify_beginning(game, sequence, within, engine)
        verdict = _verify_within(game, sequence, within, engine, traces)
    except LimitReached as limit:
        return Undecided(str(limit), game, sequence)
    if goes_on and isinstance(verdict, Captures):
        return replace(verdict, sequence=sequence.first(verdict.rounds))
    return verdict


def _verify_beginning(
    game: Game, seen: CheckSequence, within: int | None, engine: Engine
) -> Captures | Undecided:
    """The first rounds of a strategy that goes on can prove it, but never refute it."""
    reason = f"the strategy has not won after {len(seen):,} rounds, the horizon, and goes on"
    repeating = _if_repeated(game, seen)
    if isinstance(repeating, Escapes) and engine == "sets":
        # The repeating sequence begins with the rounds seen, so its escape survives those too.
        # With poison, the walk also shows where the bunny lands after the last round.
        length = len(seen) + 1 if game.rules.catches_on_landing else len(seen)
        walk = islice(unroll(repeating.walk, repeating.loop_start), length)
        return Undecided(reason, game, seen, tuple(walk), repeating)
    verdict = _verify_within(game, seen, within, engine, traces=1)
    if isinstance(verdict, Captures):
        return replace(verdict, sequence=seen.first(verdict.rounds))
    return Undecided(reason, game, seen, verdict.walk, repeating)


def _if_repeated(game: Game, seen: CheckSequence) -> Captures | Escapes | None:
    """The verdict on the repeating sequence that these rounds begin, if they begin one."""
    repeating = repeating_form(seen)
    if repeating is None:
        return None
    try:
        verdict = verify(game, repeating)
    except InputError:
        # Hunters may be able to walk the rounds seen, and yet not walk their cycle for ever.
        return None
    return None if isinstance(verdict, Undecided) else verdict


def reachable_sets(
    game: Game, sequence: CheckSequence, rounds: Iterable[int] | None = None
) -> Iterator[tuple[Hole, ...]]:
    """The reachable set before the checks of each of these ascending rounds, or of all.

    With hidden states it is a set of states.
    """
    for flags in _reachable_states(game, sequence, rounds):
        yield tuple(compress(game.states.holes, flags))


def reachable_flags(
    game: Game, sequence: CheckSequence, rounds: Iterable[int] | None = None
) -> Iterator[bytearray]:
    """As `reachable_sets`, but with a 0 or a 1 for each hole, which suits pictures."""
    for flags in _reachable_states(game, sequence, rounds):
        if game.rules.one_state_to_a_hole:
            yield flags
        else:
            yield bytearray(
                any(flags[state] for state in states) for states in game.rules.states_in
            )


def _reachable_states(
    game: Game, sequence: CheckSequence, rounds: Iterable[int] | None
) -> Iterator[bytearray]:
    numbers = range(1, len(sequence) + 1) if rounds is None else rounds
    return reachable_at(hunt_of(game, sequence), (number - 1 for number in numbers))


def hunt_of(game: Game, sequence: CheckSequence) -> Hunt:
    return Hunt.of(game, rounds_of(game.board, sequence))


def _verify_within(
    game: Game, sequence: CheckSequence, within: int | None, engine: Engine, traces: int
) -> Captures | Escapes:
    # A far deadline is not unrolled if the sequence wins long before it.
    if within is None or within > len(sequence):
        verdict = _verify_whole(game, sequence, engine, traces)
        if within is None or sequence.repeat_from is None:
            return replace(verdict, within=within)
        if isinstance(verdict, Captures) and verdict.rounds <= within:
            return replace(verdict, within=within)
        require_within(within, MAX_ROUNDS, "an escape that lasts until the deadline", "rounds")
    verdict = _verify_whole(game, sequence.first(within), engine, traces)
    return replace(verdict, sequence=sequence, within=within)


def _verify_whole(
    game: Game, sequence: CheckSequence, engine: Engine, traces: int
) -> Captures | Escapes:
    hunt = hunt_of(game, sequence)
    if engine == "sets":
        return _by_sets(hunt, sequence, traces)
    from verifier.smt import bounded

    answer = bounded.decide(game, hunt.rounds)
    # Each engine gives the round of capture, or None for an escape.
    by_z3 = answer.caught_in
    if by_z3 is None:
        replay_escape(hunt, answer.walk)
    else:
        capture = _captures(hunt, sequence, answer.walk.items)
        if capture.rounds != by_z3:
            raise InternalError("z3's longest walk is caught in another round when replayed")
        if engine == "z3":
            return capture
    # z3 has decided. Propagation explains a refutation, and under `both` decides once more.
    verdict = _by_sets(hunt, sequence, traces)
    by_sets = verdict.rounds if isinstance(verdict, Captures) else None
    if by_sets != by_z3:
        raise InternalError(
            f"the engines disagree: sets finds {_finding(by_sets)}, z3 finds {_finding(by_z3)}"
        )
    return verdict


def _finding(caught_in: int | None) -> str:
    return "an escape" if caught_in is None else f"capture in {caught_in} rounds"


def _by_sets(hunt: Hunt, sequence: CheckSequence, traces: int) -> Captures | Escapes:
    """Propagation forwards finds a capture, and propagation backwards finds the escapes.

    A finite sequence is tried forwards first, and a repeating one backwards first.
    """
    is_finite = hunt.repeat_from is None
    walk = longest_walk(hunt) if is_finite else None
    if walk is not None:
        return _captures(hunt, sequence, walk)
    safe = SafeStates(hunt)
    if safe.starts:
        return _escapes(hunt, sequence, safe, traces)
    if not is_finite:
        walk = longest_walk(hunt)
    if walk is None:
        raise InternalError("propagation forwards and backwards disagree")
    return _captures(hunt, sequence, walk)


def _captures(hunt: Hunt, sequence: CheckSequence, walk: Sequence[int]) -> Captures:
    replay_capture(hunt, walk)
    return Captures(hunt.game, sequence, hunt.round_of_capture(walk), hunt.game.states.named(walk))


def _escapes(hunt: Hunt, sequence: CheckSequence, safe: SafeStates, traces: int) -> Escapes:
    states = hunt.game.states
    escapes = simplest_escapes(hunt, safe, traces)
    for escape in escapes:
        replay_escape(hunt, escape)
    return Escapes(
        hunt.game,
        sequence,
        tuple(Walk(states.named(escape.items), escape.repeat_from) for escape in escapes),
        states.named(safe.starts),
        count_escapes(hunt),
        diagnose(hunt, escapes[0]),
    )


def smt2_query(verdict: Verification) -> str:
    """The verdict's claim as an SMT-LIB script, satisfiable exactly if a bunny escapes."""
    from verifier.smt import bounded

    game, sequence = verdict.game, verdict.sequence
    try:
        if not isinstance(verdict, Undecided) and verdict.within is not None:
            # A far deadline is unrolled only far enough for the query to be refused as too large.
            sequence = sequence.first(min(verdict.within, bounded.MAX_VARIABLES + 1))
        return bounded.escape_query(game, rounds_of(game.board, sequence))
    except LimitReached as limit:
        raise InputError(f"the query is too large to write: {limit}") from None
