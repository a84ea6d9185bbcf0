"""How counted work is shared out among methods."""

from verifier.model.budget import Budget
from verifier.search.turns import Task, in_turns


def test_the_task_that_has_gained_gets_more_work_for_a_while():
    budget, bounds, steps = Budget(), [0], []

    def work(name, gains_at):
        while len(steps) < 600:
            steps.append(name)
            budget.spend(1000)
            if steps.count(name) == gains_at:
                bounds[0] += 1
            yield

    tasks = [Task(work, lambda: ("idle", None)), Task(work, lambda: ("gainer", 100))]
    list(in_turns(tasks, budget, lambda: bounds[0]))
    assert steps[:200].count("gainer") == 100
    assert steps[200:380].count("gainer") == 120
    assert steps[420:].count("gainer") == 90
