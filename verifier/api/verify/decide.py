"""The verdict on one strategy and one board, by either engine."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from math import inf
from typing import Literal, get_args

from strategies.errors import InputError, counted
from strategies.limits import MAX_ROUNDS, require_whole, require_within
from strategies.sequence import CheckSequence, unroll
from verifier.api.strategy.forms import Outcome, Outcomes, Strategy, default_horizon
from verifier.api.strategy.outcomes import outcomes_of
from verifier.code.repeats import repeating_form
from verifier.model.game import Game
from verifier.model.looping import rounds_of
from verifier.model.verdict import (
    Captures,
    Escapes,
    InternalError,
    LimitReached,
    Undecided,
    Verification,
    Walk,
)
from verifier.reach.decide import SafeStates, longest_walk
from verifier.reach.diagnosis import diagnose
from verifier.reach.escapes import count_escapes, simplest_escapes
from verifier.reach.hunt import Hunt
from verifier.reach.hunters import require_walkable
from verifier.reach.replay import replay_capture, replay_escape

Engine = Literal["sets", "z3", "both"]
_STEPS_OF_A_QUICK_COUNT = 2_000


def decide(
    game: Game,
    strategy: Strategy,
    *,
    within: int | None = None,
    engine: Engine = "sets",
    traces: int = 1,
    horizon: int | None = None,
    counts_at_length: bool = True,
) -> Verification:
    """As `verify`, but with only the strategy's own notes. This suits many verdicts at once.

    Without `counts_at_length`, the escaping walks are counted only where that takes no time at all.
    """
    game.require_taken_by("verify")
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
        outcomes = outcomes_of(game, strategy, min(horizon, MAX_ROUNDS))
    except LimitReached as limit:
        return Undecided(str(limit), game.with_checks(game.checks or 1), CheckSequence(()))
    verdict, outcome = _worst_outcome(outcomes, within, engine, traces)
    if isinstance(verdict, Escapes):
        verdict = _with_count(verdict, inf if counts_at_length else _STEPS_OF_A_QUICK_COUNT)
    coverage = outcomes.coverage
    if coverage is None:
        return replace(verdict, notes=outcomes.notes)
    if coverage.source is not None and isinstance(verdict, Captures):
        reason = f"every run that was tried wins, but the code draws from {coverage.source}"
        verdict = Undecided(reason, verdict.game, verdict.sequence, seen=verdict)
    return replace(verdict, notes=outcomes.notes, coverage=replace(coverage, draws=outcome.draws))


def _with_count(verdict: Escapes, most_steps: float) -> Escapes:
    rounds = verdict.rounds_survived
    if rounds is None or rounds * verdict.game.rules.move_count > most_steps:
        return verdict
    hunt = hunt_of(verdict.game, verdict.refuted_sequence)
    return replace(verdict, escape_count=count_escapes(hunt))


def _worst_outcome(
    outcomes: Outcomes, within: int | None, engine: Engine, traces: int
) -> tuple[Verification, Outcome]:
    """An outcome that loses, or else one that is undecided, or else the one that wins last."""
    worst: tuple[Captures | Undecided, Outcome] | None = None
    for outcome in outcomes.each:
        cannot_lose = outcome.goes_on and within is None
        if cannot_lose and worst is not None and isinstance(worst[0], Undecided):
            continue
        verdict = _verify_outcome(outcomes.game, outcome, within, engine, traces)
        if isinstance(verdict, Escapes):
            return verdict, outcome
        if worst is None or _rounds_needed(verdict) > _rounds_needed(worst[0]):
            worst = verdict, outcome
    assert worst is not None
    return worst


def _rounds_needed(verdict: Captures | Undecided) -> float:
    return verdict.rounds if isinstance(verdict, Captures) else inf


def _verify_outcome(
    game: Game, outcome: Outcome, within: int | None, engine: Engine, traces: int
) -> Verification:
    sequence, goes_on = outcome.sequence, outcome.goes_on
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
    rounds_seen = counted(len(seen), "round")
    reason = f"the strategy has not won after {rounds_seen}, the horizon, and goes on"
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
        verdict = decide(game, repeating)
    except InputError:
        # Hunters may be able to walk the rounds seen, and yet not walk their cycle for ever.
        return None
    return None if isinstance(verdict, Undecided) else verdict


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
    return "an escape" if caught_in is None else f"capture in {counted(caught_in, 'round')}"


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
        escape_count=None,
        diagnosis=diagnose(hunt, escapes[0]),
    )
