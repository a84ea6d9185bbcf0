"""How counted work is shared out among methods."""

from verifier.model.budget import Budget
from verifier.search.turns import Task, in_turns


def test_the_task_that_has_gained_last_gets_more_work():
    budget, bounds, steps = Budget(), [0], []

    def work(name, gains_at):
        while len(steps) < 600:
            steps.append(name)
            budget.spend(1000)
            if steps.count(name) == gains_at:
                bounds[0] += 1
            yield

    tasks = [Task(work, lambda: ("early", 1)), Task(work, lambda: ("late", 100))]
    list(in_turns(tasks, budget, lambda: bounds[0]))
    assert steps[:240].count("early") > 150 and steps[-240:].count("late") > 150
