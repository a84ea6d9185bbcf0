"""Several methods take turns, so that a hopeless one cannot starve the others.

A method is a generator that yields now and then. Turns are shared out by counted work, never by the
clock, so the same method wins on every machine.
"""

from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from typing import TypeVar

from verifier.work import Budget

T = TypeVar("T")
Steps = Iterator[None]
# Steps that end with a result, which `yield from` hands on.
StepsTo = Generator[None, None, T]


class Task:
    """A method that starts afresh whenever its question changes.

    `question` gives the method's arguments, or None while there is nothing to ask it.
    """

    def __init__(
        self,
        method: Callable[..., Steps],
        question: Callable[[], tuple[Hashable, ...] | None] = tuple,
        *,
        share: float = 1,
        delay: float = 0,
    ) -> None:
        self._method, self._question, self.share = method, question, share
        self._asked: tuple[Hashable, ...] | None = None
        self._steps: Steps | None = None
        # The work done so far for each unit of share. The task with the least goes next.
        self.used = delay

    def is_ready(self) -> bool:
        question = self._question()
        if question != self._asked:
            self._asked = question
            self._steps = None if question is None else self._method(*question)
        return self._steps is not None

    def has_a_new_question(self) -> bool:
        return self._question() != self._asked

    def step(self) -> None:
        if self._steps is not None and next(self._steps, self) is self:
            self._steps = None


def in_turns(tasks: Sequence[Task], budget: Budget) -> Steps:
    """Step the tasks until none has anything left to do."""
    while ready := [task for task in tasks if task.is_ready()]:
        task = min(ready, key=lambda task: task.used)
        # A task that rests saves up no turns.
        for other in tasks:
            other.used = max(other.used, task.used)
        work_before = budget.work
        task.step()
        budget.spend(10)
        # A step that settles the task's question is free. The method suits this board, so it
        # should not have to wait while the others try the next question.
        if not task.has_a_new_question():
            task.used += (budget.work - work_before) / task.share
        yield


def finish(steps: StepsTo[T]) -> T:
    """Take all the steps at once."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def at_most(work: float, steps: StepsTo[T], budget: Budget) -> StepsTo[T | None]:
    """The result of the steps, or None if they are given up after so much work of their own."""
    while work > 0:
        work_before = budget.work
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        work -= budget.work - work_before
        yield
    return None
