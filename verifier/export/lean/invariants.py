"""A claim for every N that an invariant proves, as a Lean theorem.

The file gives the game and the strategy twice. First they are plain definitions, which the theorem
is about and which a reader must check. Then they are data, on which the proved checker in
Bunny/Invariants runs. Lean itself confirms that the two are the same.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from strategies.errors import InputError
from strategies.formulas import Formula, Term
from strategies.legs import Checks, Holes, LoopLeg, LoopStrategy
from strategies.linear import Linear
from verifier.export.lean.document import (
    bool_literal,
    document,
    integer_literal,
    list_literal,
    rounds_term,
)
from verifier.smt.invariants.arena import Arena
from verifier.smt.invariants.finding import Case, Stretch
from verifier.smt.invariants.numbers import Affine
from verifier.smt.invariants.zones import State, Zones

# Lean takes about a tenth of a second for each round that the invariant lists.
MAX_ROUNDS_LISTED = 5_000


@dataclass(frozen=True)
class Statement:
    """What the theorem says, besides the game and the strategy."""

    summary: str
    first_holes: int
    # What the theorem assumes of N, as pairs of a modulus and the remainder that N has.
    conditions: Sequence[tuple[int, int]]
    bound: Linear
    exceptions: Mapping[int, int]


def invariant_to_lean(arena: Arena, cases: Sequence[Case], statement: Statement) -> str:
    """A Lean file with the claim, and with the cases, in ascending order, as its proof.

    Nothing is checked here: Lean rejects the file if the claim is false.
    """
    modulus = cases[0].span.step
    # The cases by the remainder of their N. Each class gets a theorem of its own.
    classes: dict[int, list[Case]] = {}
    for case in cases:
        classes.setdefault(case.span.first % modulus, []).append(case)
    strategies = {remainder: _stated(its_cases) for remainder, its_cases in classes.items()}
    _require_manageable(arena, cases, strategies.values())

    summary = statement.summary
    if any(case.strategy.obstacle is not None for case in cases):
        summary += (
            " Only the strategy's first legs are stated, since they already catch every bunny."
        )
    most_rounds = rounds_term(statement.bound)
    for holes, rounds in statement.exceptions.items():
        most_rounds = f"if N = {holes} then {rounds} else {most_rounds}"
    conclusion = f"(game N).CatchesWithin (strategy N) ({most_rounds})"
    premises = f"(large : {statement.first_holes} ≤ N)" + "".join(
        f" (_ : N % {divisor} = {remainder})" for divisor, remainder in statement.conditions
    )
    alternatives = " ∨ ".join(f"N % {modulus} = {remainder}" for remainder in classes)
    by_class = "".join(
        f"\n  by_cases is{remainder} : N % {modulus} = {remainder}"
        f"\n  · exact class{remainder} N (by omega) is{remainder}"
        for remainder in classes
    )
    claim = [
        _game_definition(arena),
        _strategy_definition(strategies, modulus),
        "/-! The theorem `catches` is at the end. Up to there, all is proof. -/\nopen Invariants",
        _arena_data(arena, statement),
        *(
            _class_theorem(its_cases, strategies[remainder], conclusion)
            for remainder, its_cases in classes.items()
        ),
        f"/-- {summary} -/\ntheorem catches (N : Nat) {premises} :\n    {conclusion} := by\n"
        f"  have : {alternatives} := by omega{by_class}\n  omega",
    ]
    return document(summary, "Invariants.Soundness", claim, ["catches"])


def _stated(cases: Sequence[Case]) -> LoopStrategy:
    """The strategy that the theorem states for one class of N.

    If the strategy could not be put into legs to its end, that is just the legs that were played.
    """
    strategy = cases[0].strategy
    if strategy.obstacle is None:
        return strategy
    return replace(strategy, prefix=strategy.prefix[: max(len(case.legs) for case in cases)])


def _require_manageable(
    arena: Arena, cases: Sequence[Case], strategies: Iterable[LoopStrategy]
) -> None:
    if arena.boards.kind == "grid" and arena.jump is not None:
        raise InputError("a Lean file for every N cannot have jumps on a grid; --smt2 can")
    legs = [leg for strategy in strategies for leg in strategy.prefix + strategy.cycle]
    if any(holes.stride > 1 for leg in legs for checks in leg.body for holes in checks):
        raise InputError("a Lean file for every N cannot have a stride inside a round; --smt2 can")
    if sum(stretch.rounds for case in cases for stretch in case.stretches) > MAX_ROUNDS_LISTED:
        raise InputError(
            f"the invariant is too long for a Lean file: it lists over {MAX_ROUNDS_LISTED:,} rounds"
        )


# The statement. Each term must have the same shape as its data further down, so that Lean can show
# by `rfl` that the two are equal.


def _game_definition(arena: Arena) -> str:
    boards = arena.boards
    name = {"path": "line", "cycle": "ring", "grid": f"grid {boards.rows}"}[boards.kind]
    rules = [f"mayStay := {bool_literal(arena.may_stay)}"]
    if arena.jump is not None:
        rules.append(f"jump := {_jump(arena)}")
    if arena.stay_at:
        rules.append(f"stayAt := {_round(arena.stay_at)}")
    if arena.poison:
        rules.append(f"poison := {arena.poison}")
    board = f"{name} N (base := {arena.base})"
    return f"def game (N : Nat) : Variant Int :=\n  {{ {board} with {', '.join(rules)} }}"


def _strategy_definition(strategies: Mapping[int, LoopStrategy], modulus: int) -> str:
    """The strategy, with an `if` on N's remainder if it differs from class to class."""
    remainders: dict[LoopStrategy, list[int]] = {}
    for remainder, strategy in sorted(strategies.items()):
        remainders.setdefault(strategy, []).append(remainder)
    *conditional, last = remainders
    body = ""
    for strategy in conditional:
        condition = " ∨ ".join(f"N % {modulus} = {remainder}" for remainder in remainders[strategy])
        body += f"if {condition} then\n    {_sequence(strategy)}\n  else "
    return f"noncomputable def strategy (N : Nat) : Sequence Int :=\n  {body}{_sequence(last)}"


def _sequence(strategy: LoopStrategy) -> str:
    prefix, cycle = (
        f"(List.flatten {list_literal([_leg(leg) for leg in legs])})"
        for legs in (strategy.prefix, strategy.cycle)
    )
    return f"repeating {prefix}\n    {cycle}" if strategy.cycle else f"once {prefix}"


def _leg(leg: LoopLeg) -> str:
    body = f"[{', '.join(map(_round, leg.body))}]"
    return f"({_range(leg.values)}).flatMap fun i => {body}" if leg.is_loop else body


def _round(checks: Checks) -> str:
    if all(holes.first == holes.last for holes in checks):
        return f"[{', '.join(_formula(holes.first) for holes in checks)}]"
    parts = (
        f"[{_formula(holes.first)}]" if holes.first == holes.last else _range(holes)
        for holes in checks
    )
    return f"List.flatten [{', '.join(parts)}]"


def _range(holes: Holes) -> str:
    stride = f" (stride := {holes.stride})" if holes.stride > 1 else ""
    return f"countFrom {_bracketed(holes.first)} {_bracketed(holes.last)}{stride}"


def _summands(formula: Formula) -> list[tuple[Term | None, int]]:
    """Each term with its factor, and then the constant as the factor of None."""
    if formula.constant or not formula.terms:
        return [*formula.terms, (None, formula.constant)]
    return list(formula.terms)


def _formula(formula: Formula) -> str:
    first, *others = _summands(formula)
    text = _summand(*first)
    for term, factor in others:
        text += f" {'+' if factor > 0 else '-'} {_summand(term, abs(factor))}"
    return text


def _summand(term: Term | None, factor: int) -> str:
    if term is None:
        return integer_literal(factor)
    if isinstance(term, str):
        return term if factor == 1 else f"{integer_literal(factor)} * {term}"
    quotient = f"{_bracketed(term.numerator)} / {term.divisor}"
    return quotient if factor == 1 else f"{integer_literal(factor)} * ({quotient})"


def _bracketed(formula: Formula) -> str:
    text = _formula(formula)
    return f"({text})" if " " in text else text


# The game and the strategy again, as data for the checker, and then the proof.


def _arena_data(arena: Arena, statement: Statement) -> str:
    boards, bound = arena.boards, statement.bound
    shape = {"path": ".line", "cycle": ".ring", "grid": f".grid {boards.rows}"}[boards.kind]
    exceptions = ", ".join(f"({holes}, {rounds})" for holes, rounds in statement.exceptions.items())
    may_stay = bool_literal(arena.may_stay)
    return (
        f"def arena : Arena :=\n  ⟨{shape}, {arena.base}, {may_stay}, {_jump(arena)},"
        f" {_round_data(arena.stay_at)}, {arena.poison}⟩\n\n"
        f"def bound : Bound := ⟨{bound.slope}, {bound.offset}, {bound.divisor}, [{exceptions}]⟩"
    )


def _class_theorem(cases: Sequence[Case], strategy: LoopStrategy, conclusion: str) -> str:
    """The cases of one class of N as data, and the theorem for that class."""
    first, _, modulus = cases[0].span
    remainder = first % modulus
    turns = strategy.cycles_begun(max(len(case.legs) for case in cases))
    prefix, cycle = (
        list_literal([_leg_data(leg) for leg in legs]) for legs in (strategy.prefix, strategy.cycle)
    )
    names = list_literal([f"from{case.span.first}" for case in cases])
    # Every zone of a class has the same stride, so any one of them gives it.
    stride = cases[0].stretches[0].states[0].reachable[0].stride
    checked = f"plan{remainder}.winsFrom arena bound {stride} {modulus} {first}"
    theorem = f"""\
noncomputable def plan{remainder} : Loops := ⟨{prefix}, {cycle}, {turns}⟩

theorem class{remainder} (N : Nat) (large : {first} ≤ N) (_ : N % {modulus} = {remainder}) :
    {conclusion} := by
  have checked : {checked} {names} := by decide +kernel
  have same : strategy N = plan{remainder}.sequence N := by
    unfold strategy
    repeat first | rw [if_pos (by omega)] | rw [if_neg (by omega)]
    with_unfolding_all rfl
  rw [same, show game N = arena.game N from rfl]
  refine (Loops.wins checked ((N - {first}) / {modulus}) (by omega)).within fun rounds allowed => ?_
  simp [Bound.Allows, bound] at allowed
  repeat' split
  all_goals omega"""
    return "\n\n".join([*map(_case_data, cases), theorem])


def _case_data(case: Case) -> str:
    first, last, modulus = case.span
    last_n = "none" if last is None else f"some {(last - first) // modulus}"
    legs = [
        "[" + ",\n    ".join(_stretch_data(stretch, leg) for stretch in stretches) + "]"
        for stretches, leg in zip(case.legs, case.strategy.played(), strict=False)
    ]
    return f"noncomputable def from{first} : Case := ⟨{last_n}, {list_literal(legs)}⟩"


def _stretch_data(stretch: Stretch, leg: LoopLeg) -> str:
    turns = ceil(stretch.rounds / len(leg.body))
    before, *after = map(_state_data, stretch.states)
    return f"⟨{_affine(stretch.repetitions - 1)}, {turns}, {before}, [{', '.join(after)}]⟩"


def _state_data(state: State) -> str:
    return f"⟨{_zones(state.reachable)}, [{', '.join(map(_zones, state.poisoned))}]⟩"


def _zones(zones: Zones) -> str:
    return "[" + ", ".join(f"⟨{_affine(zone.low)}, {_affine(zone.high)}⟩" for zone in zones) + "]"


def _affine(number: Affine) -> str:
    return f"⟨{number.constant}, {number.per_n}, {number.per_j}⟩"


def _leg_data(leg: LoopLeg) -> str:
    body = ", ".join(map(_round_data, leg.body))
    values = leg.values
    return f"⟨[{body}], {_term_data(values.first)}, {_term_data(values.last)}, {values.stride}⟩"


def _round_data(checks: Checks) -> str:
    parts = (
        f".hole {_term_data(holes.first)}"
        if holes.first == holes.last
        else f".range {_term_data(holes.first)} {_term_data(holes.last)}"
        for holes in checks
    )
    return f"[{', '.join(parts)}]"


def _term_data(formula: Formula) -> str:
    first, *others = _summands(formula)
    data = _summand_data(*first)
    for term, factor in others:
        data = f"({'.add' if factor > 0 else '.sub'} {data} {_summand_data(term, abs(factor))})"
    return data


def _summand_data(term: Term | None, factor: int) -> str:
    if term is None:
        return f"(.num {integer_literal(factor)})"
    if isinstance(term, str):
        data = ".size" if term == "N" else ".counter"
    else:
        data = f"(.div {_term_data(term.numerator)} {term.divisor})"
    return data if factor == 1 else f"(.mul {integer_literal(factor)} {data})"


def _jump(arena: Arena) -> str:
    return "none" if arena.jump is None else f"some {list(arena.jump)}"
