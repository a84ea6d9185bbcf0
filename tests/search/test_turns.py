"""How counted work is shared out among methods."""

import pytest

from verifier.model.budget import Budget
from verifier.search.turns import Task, in_turns


@pytest.mark.parametrize(("favoured", "second_step"), [(True, "settler"), (False, "rival")])
def test_only_a_favoured_task_keeps_its_turn_after_settling_a_question(favoured, second_step):
    budget, questions, steps = Budget(), [1, 2], []

    def settle(question):
        steps.append("settler")
        budget.spend(1000)
        questions.remove(question)
        yield

    def rival():
        steps.append("rival")
        yield

    settler = Task(settle, lambda: tuple(questions[:1]) or None, favoured=favoured)
    list(in_turns([settler, Task(rival)], budget))
    assert steps[:2] == ["settler", second_step] and questions == []
