"""Boards out to the workers in batches, and their answers back in order, in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice

from verifier.census.families import Member
from verifier.census.rows import Answer, empty_row
from verifier.census.workers import Workers

Solve = Callable[[Sequence[Member]], list[Answer]]
_SECONDS_A_BATCH, _LARGEST_BATCH = 0.15, 128
# Finished batches wait behind a slow one, up to this many for each worker.
_WAITING_BATCHES = 64


@dataclass
class _Batch:
    members: list[Member]
    future: Future[list[Answer]]


def answers_in_order(members: Iterator[Member], solve: Solve, workers: Workers) -> Iterator[Answer]:
    batches: deque[_Batch] = deque()
    size = 1
    while True:
        running = [batch.future for batch in batches if not batch.future.done()]
        while (
            len(running) < 2 * workers.count + 1 and len(batches) < _WAITING_BATCHES * workers.count
        ):
            if not (taken := list(islice(members, size))):
                break
            batches.append(_Batch(taken, workers.submit(solve, taken)))
            running.append(batches[-1].future)
        if not batches:
            return
        if not batches[0].future.done():
            wait(running, return_when=FIRST_COMPLETED)
            continue
        first = batches.popleft()
        try:
            answers = first.future.result()
        except workers.deaths:
            answers = _recover(first.members, batches, solve, workers)
        seconds_each = sum(answer.seconds for answer in answers) / len(answers) + 1e-6
        size = max(1, min(2 * size, _LARGEST_BATCH, int(_SECONDS_A_BATCH / seconds_each)))
        yield from answers


def _recover(
    members: list[Member], others: deque[_Batch], solve: Solve, workers: Workers
) -> list[Answer]:
    """Solve each board on its own. Only one that kills a worker by itself loses its row."""
    workers.restart()
    answers = []
    for member in members:
        try:
            answers += workers.submit(solve, [member]).result()
        except workers.deaths:
            workers.restart()
            row = empty_row(member) | {"reason": "its worker died twice"}
            answers.append(Answer(row, None, _SECONDS_A_BATCH))
    for batch in others:
        if batch.future.done() and isinstance(batch.future.exception(), workers.deaths):
            batch.future = workers.submit(solve, batch.members)
    return answers
