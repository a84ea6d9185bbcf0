"""The fewest rounds where every round must be tried, by a depth-first search that learns cores.

A set needs r rounds if each of its successors needs r - 1. Once that is shown for a set, it sheds
every state that the argument does not need. What is left is a *core* of r rounds, and settles every
later set that contains it. Most sets that the hunter can bring about are far from the best, so one
small core stands for very many of them. That makes both the search and its proof far smaller than
those of `exact.py`.

The search raises its bound a round at a time, and keeps its cores. So it never ends if no sequence
wins. It exists only as compiled code, and this module is slow to import.
"""

from collections.abc import Sequence

import numpy as np

from verifier.compiled import noting_compilation
from verifier.model.budget import Budget
from verifier.search.kernels import cores as kernels
from verifier.search.kernels.forest import new_forest, new_stack, with_room
from verifier.search.kernels.words import empty_sets, to_masks, to_words, width_for, zeros
from verifier.search.turns import Steps

# A kernel returns after about so many successors, so that limits and Ctrl-C are noticed.
_SUCCESSORS_PER_CALL = 20_000
_WORK_PER_LOOK_UP = 2


class CoreSearch:
    """No sequence is shorter than `lower_bound`, and `layers` shows why.

    `images[state][option]` is the mask of where a bunny in that state may be after that option.
    Some sequence must be known to win in `most_rounds`.
    """

    def __init__(
        self,
        start: int,
        images: Sequence[Sequence[int]],
        shedding_order: Sequence[int],
        most_rounds: int,
        budget: Budget,
    ) -> None:
        self._budget = budget
        states, count = len(images), len(images[0])
        self._width = width = width_for(states)
        self._start = to_words([start], width)
        self._sets_per_call = 1 + _SUCCESSORS_PER_CALL // count
        rows = to_words([image for of_state in images for image in of_state], width)
        self._options = kernels.Options(count, rows, np.array(shedding_order, np.int32))
        self._cores = new_forest(width, trees=most_rounds + 1)
        self._path = kernels.Path(
            sets=empty_sets(width, most_rounds + 1),
            successors=empty_sets(width, (most_rounds + 1) * count),
            witnesses=empty_sets(width, (most_rounds + 1) * count),
            order=zeros(most_rounds + 1, count),
            done=zeros(most_rounds + 1),
            state=np.zeros(3, np.int64),
            unions=empty_sets(width, (states + 2) * count),
            trial=empty_sets(width, 1),
            by_size=zeros(states + 2),
            stack=new_stack(width),
        )
        self.lower_bound = 1
        # For each bound that has been proved, the core inside the start.
        self._core_of_start: dict[int, int] = {}
        # The options of a sequence that wins in `lower_bound` rounds, once one is found.
        self.sequence: list[int] | None = None
        self.sets = 0
        # An idle call makes Numba compile or load the kernel now, while the clock can stop.
        with noting_compilation(budget.pause_to_compile):
            kernels.deepen(self._cores, self._options, self._path, 0, 0)

    def try_for(self, rounds: int) -> Steps:
        """Find a sequence of so many rounds, or raise the bound. None may be shorter."""
        path, goal = self._path, rounds + 1
        path.sets[goal] = self._start[0]
        path.done[goal] = -1
        path.state[kernels.ROUNDS] = goal
        outcome = kernels.PAUSED
        while outcome == kernels.PAUSED:
            yield
            self._cores = with_room(self._cores, self._sets_per_call)
            outcome = kernels.deepen(self._cores, self._options, path, goal, self._sets_per_call)
            _, look_ups, stored = path.state.tolist()
            self.sets += stored
            self._budget.spend(100 + _WORK_PER_LOOK_UP * look_ups + stored * self._options.number)
        if outcome == kernels.PROVED:
            (self._core_of_start[goal],) = to_masks(path.sets[goal : goal + 1])
            self.lower_bound = goal
        else:
            in_hand = range(goal, path.state[kernels.ROUNDS] - 1, -1)
            self.sequence = [int(path.order[at, path.done[at]]) for at in in_hand]

    def layers(self, bound: int) -> list[list[int]]:
        """For each number of rounds played, the cores that the proof of this bound needs."""
        layers = [[self._core_of_start[bound]]]
        # A core of an earlier layer serves the later ones too.
        chosen = new_forest(self._width, trees=1)
        for rounds in range(bound - 1, 1, -1):
            parents = to_words(layers[-1], self._width)
            layers.append([])
            for first in range(0, len(parents), self._sets_per_call):
                some = parents[first : first + self._sets_per_call]
                chosen = with_room(chosen, len(some) * self._options.number)
                layers[-1] += to_masks(
                    kernels.choose_witnesses(
                        self._cores, self._options, self._path, some, rounds, chosen
                    )
                )
        return layers
