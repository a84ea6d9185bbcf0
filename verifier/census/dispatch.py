"""Sends boards to the workers in batches, and gives back their answers in the family's order.

Only a bounded number of batches is held at any time, so a family may be of any length.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice

from verifier.census.rows import Answer, Task, lost_answer
from verifier.census.workers import SECONDS_A_WAIT, Workers

Solve = Callable[[Sequence[Task]], list[Answer]]
# A batch should take about this long: far longer than sending it, and too short to wait for.
_SECONDS_A_BATCH = 0.15
_LARGEST_BATCH = 128
# Finished batches wait behind a slow one, up to this many for each worker.
_WAITING_BATCHES = 64


@dataclass
class _Batch:
    tasks: list[Task]
    future: Future[list[Answer]]


def answers_in_order(tasks: Iterator[Task], solve: Solve, workers: Workers) -> Iterator[Answer]:
    batches: deque[_Batch] = deque()
    batch_size = 1
    while True:
        running = [batch.future for batch in batches if not batch.future.done()]
        # Each worker has its next batch at hand when it finishes one.
        most_running = 2 * workers.count + 1
        while len(running) < most_running and len(batches) < _WAITING_BATCHES * workers.count:
            taken = list(islice(tasks, batch_size))
            if not taken:
                break
            batches.append(_Batch(taken, workers.submit(solve, taken)))
            running.append(batches[-1].future)
        if not batches:
            return
        if not batches[0].future.done():
            _wait_for_any(running, workers)
            continue
        first = batches.popleft()
        try:
            answers = first.future.result()
        except workers.deaths:
            answers = _recover(first.tasks, batches, solve, workers)
        batch_size = _next_batch_size(batch_size, answers)
        yield from answers


def _wait_for_any(futures: list[Future[list[Answer]]], workers: Workers) -> None:
    while not wait(futures, timeout=SECONDS_A_WAIT, return_when=FIRST_COMPLETED).done:
        workers.require_alive()


def _next_batch_size(size: int, answers: list[Answer]) -> int:
    """How many boards like these fill a batch. The size at most doubles, as boards may grow."""
    mean_seconds = sum(answer.seconds for answer in answers) / len(answers)
    # A coarse clock may report no time at all.
    seconds_each = max(mean_seconds, 1e-6)
    fitting = int(_SECONDS_A_BATCH / seconds_each)
    return max(1, min(fitting, 2 * size, _LARGEST_BATCH))


def _recover(
    tasks: list[Task], others: deque[_Batch], solve: Solve, workers: Workers
) -> list[Answer]:
    """After a worker has died, solve the boards of its batch one by one.

    Only a board that kills a worker by itself goes without an answer. Those of the `others` that
    failed in the same death are sent out again.
    """
    workers.restart()
    answers = []
    for task in tasks:
        future = workers.submit(solve, [task])
        _wait_for_any([future], workers)
        try:
            answers += future.result()
        except workers.deaths:
            workers.restart()
            answers.append(lost_answer(task, "its worker died twice"))
    for batch in others:
        if batch.future.done() and isinstance(batch.future.exception(), workers.deaths):
            batch.future = workers.submit(solve, batch.tasks)
    return answers
