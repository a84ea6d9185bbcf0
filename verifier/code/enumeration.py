"""Every outcome of a code's draws, each run once.

The draws form a tree. A run follows its script from the root, and goes on at random to a leaf. Each
option that it passed by after the script is the script of a later run. So no leaf is reached twice,
and when no script is left, all have been reached.
"""

from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from strategies.errors import InputError
from verifier.code.recording import MAX_OUTCOMES, Draw, Recording

Script = tuple[int, ...]
# Runs the code with a script, and with a seed for the draws after it.
Run = Callable[[Script, int], Recording]
# Where the outcomes cannot all be run, this many fresh runs may yet find one that loses. So may as
# many runs that each change one of the first draws, and those reach a rare branch too.
_SAMPLES = 10


class Runs(NamedTuple):
    """A recording of each outcome. If the code has an `unlisted` source, they are only a sample."""

    recordings: list[Recording]
    unlisted: str | None = None


def run_every_outcome(run: Run) -> Runs:
    recordings: list[Recording] = []
    scripts: deque[Script] = deque([()])
    while scripts:
        script = scripts.popleft()
        recording = run(script, len(recordings))
        recordings.append(recording)
        if recording.other_source is not None:
            return _with_samples(run, recordings, recording.other_source)
        passed_by = sum(draw.options - 1 for draw in recording.draws[len(script) :])
        if len(recordings) + len(scripts) + passed_by > MAX_OUTCOMES:
            return _with_samples(run, recordings, f"random, in more than {MAX_OUTCOMES:,} ways")
        scripts += _scripts_passed_by(recording.draws, len(script))
    _require_one_tree(recordings)
    return Runs(recordings)


def chance_of(recording: Recording) -> Fraction:
    draws = recording.draws
    return Fraction(prod(draw.share for draw in draws), prod(draw.whole for draw in draws))


def _options_taken(draws: list[Draw]) -> Script:
    return tuple(draw.taken for draw in draws)


def _scripts_passed_by(draws: list[Draw], first: int) -> Iterator[Script]:
    taken = _options_taken(draws)
    for at in range(first, len(draws)):
        for option in range(draws[at].options):
            if option != taken[at]:
                yield (*taken[:at], option)


def _with_samples(run: Run, recordings: list[Recording], source: str) -> Runs:
    draws = recordings[0].draws[:_SAMPLES]
    scripts: list[Script] = [()] * _SAMPLES
    for at, draw in enumerate(draws):
        scripts.append((*_options_taken(draws[:at]), (draw.taken + 1) % draw.options))
    samples = [run(script, seed) for seed, script in enumerate(scripts, len(recordings))]
    return Runs(recordings + samples, source)


def _require_one_tree(recordings: list[Recording]) -> None:
    """The outcomes are all there only if they differ, and their chances add up to 1."""
    different = {_options_taken(recording.draws) for recording in recordings}
    if len(different) < len(recordings) or sum(map(chance_of, recordings)) != 1:
        raise InputError(
            "the code does not make the same draws from one run to the next. Let it keep nothing"
            " from an earlier call"
        )
