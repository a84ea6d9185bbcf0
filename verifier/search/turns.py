"""Several methods take turns, so that a hopeless one cannot starve the others.

A method is a generator that yields now and then. What it does from one yield to the next is a
*step*. Turns are shared out by counted work, never by the clock, so the same method wins on every
machine.
"""

from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from typing import TypeVar

from verifier.model.budget import Budget

T = TypeVar("T")
Steps = Iterator[None]
# Steps that end with a result, which `yield from` hands on.
StepsTo = Generator[None, None, T]
# The arguments with which a method is called.
Question = tuple[Hashable, ...]

# Charged for every turn, so that a method whose steps count no work still gives way to the others.
_WORK_PER_TURN = 10
# The share of the task that has gained last counts so many times.
_BONUS_FOR_GAINING = 2


def _no_arguments() -> Question:
    return ()


class Task:
    """A method that starts afresh whenever its question changes.

    `question` gives the method's arguments, or None while there is nothing to ask it. A task with
    a `share` of 2 gets twice the work of one with a share of 1. A task with a `delay` begins once
    the others have done so much work for each unit of their shares.
    """

    def __init__(
        self,
        method: Callable[..., Steps],
        question: Callable[[], Question | None] = _no_arguments,
        *,
        share: float = 1,
        delay: float = 0,
    ) -> None:
        self._method = method
        self._question = question
        self.share = share
        self._asked: Question | None = None
        self._steps: Steps | None = None
        # The work done so far for each unit of share. The task with the least goes next.
        self.used = delay

    def is_ready(self) -> bool:
        """Whether it has a step to take. If the question has changed, the method is restarted."""
        question = self._question()
        if question != self._asked:
            self._asked = question
            self._steps = None if question is None else self._method(*question)
        return self._steps is not None

    def step(self) -> None:
        if self._steps is not None and not take_step(self._steps):
            self._steps = None


def take_step(steps: Steps) -> bool:
    """Run a method up to its next yield. False if it has ended instead."""
    try:
        next(steps)
    except StopIteration:
        return False
    return True


def in_turns(
    tasks: Sequence[Task], budget: Budget, bounds: Callable[[], Hashable] = _no_arguments
) -> Steps:
    """Step the tasks until none has anything left to do.

    A task *gains* if its step changes the `bounds`. It then gets more work, until another task
    gains or the job has done as much work again.
    """
    last_to_gain = None
    work_at_the_gain = 0.0
    while True:
        ready = [task for task in tasks if task.is_ready()]
        if not ready:
            return
        task = min(ready, key=lambda task: task.used)
        # A task that has nothing to do must not fall behind, or it would later take every turn.
        for other in tasks:
            other.used = max(other.used, task.used)
        work_before, bounds_before = budget.work, bounds()
        task.step()
        budget.spend(_WORK_PER_TURN)
        if bounds() != bounds_before:
            last_to_gain, work_at_the_gain = task, budget.work
        is_gaining = task is last_to_gain and budget.work <= 2 * work_at_the_gain
        share = task.share * (_BONUS_FOR_GAINING if is_gaining else 1)
        task.used += (budget.work - work_before) / share
        yield


def finish(steps: StepsTo[T]) -> T:
    """Take all the steps at once, and return their result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def give_up_after(work: float, steps: StepsTo[T], budget: Budget) -> StepsTo[T | None]:
    """The result of the steps, or None if they take more than this much work.

    Work that other methods do between the steps does not count.
    """
    work_left = work
    while work_left > 0:
        work_before = budget.work
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        work_left -= budget.work - work_before
        yield
    return None
