"""A zero-sum game between listed plans. The columns want a low entry, and the rows a high one.

Shift the entries so that all are positive. The columns' best mix is then the most of them that
fits under 1 in every row, which is a linear program. HiGHS solves a small one exactly. A large one
is dense, which suits NumPy's linear algebra better. It is solved only roughly, from the inside:
such a mix has a little of every good plan, so it also stands up better to plans not yet listed.
"""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from verifier.model.budget import Budget

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_MOST_ENTRIES_SOLVED_EXACTLY = 10_000
_MOST_NEWTON_STEPS = 50
# Each Newton step aims at one of these shares of the present gap: whichever gets furthest.
_AIMS = (0.03, 0.1, 0.25, 0.5, 0.8)
# How much of the way to the boundary a step may go.
_BOLDNESS = 0.9
# The least chances that a mix may keep, as shares of an equal chance. The first that serves counts.
_LEAST_SHARES = (0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0001, 0)
_NOISE = 1e-9
_SIMPLE_DENOMINATOR = 10**4


class Solution(NamedTuple):
    value: float
    # The chance of each column, and of each row.
    columns: Floats
    rows: Floats
    # The lowest that a column scores against these rows, and the highest that a row scores.
    lowest: float
    highest: float


def linear_program(limits: Floats) -> highspy.Highs:
    """A program with these upper limits on its rows, and no variables yet. It minimises."""
    program = highspy.Highs()  # type: ignore[no-untyped-call]
    program.setOptionValue("output_flag", False)
    program.setOptionValue("presolve", "off")
    none = np.zeros(0, dtype=np.int32)
    program.addRows(len(limits), np.full(len(limits), -np.inf), limits, 0, none, none, np.zeros(0))
    return program


def add_to_pack(program: highspy.Highs, column: Floats) -> None:
    """Add a variable of which the program wants as much as its rows allow."""
    program.addCol(-1, 0, np.inf, len(column), np.arange(len(column), dtype=np.int32), column)


def solve_game(entries: Floats, tolerance: float, budget: Budget) -> Solution:
    """Mixes of few plans, whose `lowest` and `highest` are within the tolerance."""
    if entries.size <= _MOST_ENTRIES_SOLVED_EXACTLY:
        columns, rows = _by_simplex(entries, budget)
        return _solution(entries, _trimmed(columns, _NOISE), _trimmed(rows, _NOISE))
    if len(entries) <= len(entries.T):
        columns, rows = _from_the_inside(entries, tolerance / 2, budget)
    else:
        rows, columns = _from_the_inside(-entries.T, tolerance / 2, budget)
    few_columns = _with_few_plans(entries, columns, tolerance / 4)
    return _solution(entries, few_columns, _with_few_plans(-entries.T, rows, tolerance / 4))


def _with_few_plans(entries: Floats, columns: Floats, loss: float) -> Floats:
    """The columns' mix without its least likely plans, as far as that costs it at most `loss`."""
    allowed = (entries @ _trimmed(columns, 0)).max() + loss
    mixes = (_trimmed(columns, share) for share in _LEAST_SHARES)
    return next(mix for mix in mixes if (entries @ mix).max() <= allowed)


def _solution(entries: Floats, columns: Floats, rows: Floats) -> Solution:
    of_columns, of_rows = rows @ entries, entries @ columns
    value = float(of_columns @ columns)
    return Solution(value, columns, rows, float(of_columns.min()), float(of_rows.max()))


def _trimmed(weights: Floats, least_share: float) -> Floats:
    kept = np.where(weights > least_share * weights.mean(), weights, 0)
    return kept / float(kept.sum())


def _by_simplex(entries: Floats, budget: Budget) -> tuple[Floats, Floats]:
    budget.spend(1000 + entries.size**1.5 / 200)
    program = linear_program(np.ones(len(entries)))
    for column in entries.T + 1:
        add_to_pack(program, column)
    program.run()
    solution = program.getSolution()
    return np.array(solution.col_value), -np.array(solution.row_dual)


def _from_the_inside(entries: Floats, tolerance: float, budget: Budget) -> tuple[Floats, Floats]:
    """A primal-dual interior-point method. Its work grows with the square of the number of rows."""
    matrix = entries - entries.min() + 1
    row_count, column_count = matrix.shape
    columns = np.full(column_count, 0.7 / matrix.sum(axis=1).max())
    rows = np.full(row_count, 1.4 / matrix.sum(axis=0).min())
    # By how much each row stays below 1, and each column above it.
    room, excess = 1 - matrix @ columns, rows @ matrix - 1
    for _ in range(_MOST_NEWTON_STEPS):
        if 1 / columns.sum() - 1 / rows.sum() < tolerance:
            break
        budget.spend(500 + matrix.size * (1 / 100 + row_count / 20_000))
        scaled = matrix * np.sqrt(columns / excess)
        system = scaled @ scaled.T
        system[np.diag_indices(row_count)] += room / rows
        sides = np.column_stack([-np.ones(row_count), matrix @ (1 / excess) + 1 / rows])
        to_optimum, to_centre = np.linalg.solve(system, sides).T
        mean_gap = (columns @ excess + rows @ room) / (row_count + column_count)

        steps = []
        for aim in _AIMS:
            of_rows = to_optimum + aim * mean_gap * to_centre
            of_excess = of_rows @ matrix
            of_columns = (aim * mean_gap - columns * of_excess) / excess - columns
            primal = _advanced(columns, room, of_columns, -(matrix @ of_columns))
            steps.append((primal, _advanced(rows, excess, of_rows, of_excess)))
        (columns, room), (rows, excess) = min(steps, key=lambda to: to[1][0].sum() - to[0][0].sum())
    return columns, rows


def _advanced(
    weights: Floats, slack: Floats, of_weights: Floats, of_slack: Floats
) -> tuple[Floats, Floats]:
    """The weights and the slack after as much of these changes as keeps them all positive."""
    fastest_fall = max((-of_weights / weights).max(), (-of_slack / slack).max())
    share = _BOLDNESS / max(_BOLDNESS, fastest_fall)
    return weights + share * of_weights, slack + share * of_slack


def whole_weights(chances: Floats, total: int) -> NDArray[np.int64]:
    """Weights that add up to about `total`, or to less if the chances are simple fractions."""
    denominator = 1
    for chance in chances[chances > 0].tolist():
        simple = Fraction(chance).limit_denominator(_SIMPLE_DENOMINATOR)
        denominator = lcm(denominator, simple.denominator)
        if abs(simple - chance) > _NOISE or denominator > total:
            denominator = total
            break
    return np.rint(chances * denominator).astype(np.int64)
