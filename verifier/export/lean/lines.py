"""A strategy's claim on every line of N holes, as a Lean theorem."""

from typing import Literal

from strategies.errors import InputError
from strategies.sweeps import Leg, Linear, LineStrategy, Sweep
from verifier.export.lean.document import document, integer_literal, list_literal

# Lean splits N into ranges, and follows every leg once for each range, so its work is legs times
# ranges. Any strategy has about ten ranges, and each different sweep adds about one.
_MAX_WORK = 12_000
_RANGES_OF_ANY_STRATEGY = 10


def theorem_to_lean(
    strategy: LineStrategy,
    first_holes: int,
    where: Literal["even", "odd"] | None,
    unrollings: int,
    bound: Linear | None,
    remark: str = "",
) -> str:
    """A Lean file stating that `strategy` catches every moving bunny on each line of N holes.

    N is at least `first_holes`, and of the parity `where` if that is given. The proof follows the
    strategy's cycle `unrollings` times. With a `bound`, the claim is capture within that many
    rounds. Nothing is checked here: Lean rejects the file if the claim is false.
    """
    if first_holes < 1:
        raise InputError(f"a line has at least one hole, so N cannot start from {first_holes}")
    turns = unrollings if strategy.cycle else 0
    legs = len(strategy.prefix) + turns * len(strategy.cycle)
    _require_manageable(strategy, legs)
    remainders = {"even": [0], "odd": [1], None: [0, 1]}[where]
    first_of_each_parity = [
        holes for holes in (first_holes, first_holes + 1) if holes % 2 in remainders
    ]
    # No leg is longer than the line, which bounds the rounds of a claim that names no bound.
    rounds = bound or Linear(legs, 0)

    kind = f"{where} N" if where else "N"
    how_soon = f", within {bound} rounds" if bound else ""
    summary = (
        f"The strategy catches every bunny on a line of N holes, for every {kind} from"
        f" {first_holes} on{how_soon}.{remark}"
    )
    premises = f"(large : {first_holes} ≤ N)"
    if where:
        premises += f" ({where} : N % 2 = {remainders[0]})"
    within = f"CatchesWithin (strategy N) ({rounds_term(rounds)})"
    board = f"(line N (base := {strategy.base}))"
    plan = f"""\
noncomputable def plan : Plan where
  base := {strategy.base}
  first := {list_literal([_leg_data(leg) for leg in strategy.prefix])}
  cycle := {list_literal([_leg_data(leg) for leg in strategy.cycle])}
  turns := {turns}
  bound := ⟨{rounds.slope}, {rounds.offset}⟩"""
    slope, offset = integer_literal(rounds.slope), integer_literal(rounds.offset)
    theorem = f"""\
/-- {summary} -/
theorem catches (N : Nat) {premises} :
    {board}.{within if bound else "Catches (strategy N)"} := by
  have same : strategy N = plan.sequence N := rfl
  have caught : {board}.{within} :=
    same ▸ plan.catchesWithin {first_of_each_parity} (by decide +kernel) (by simp; omega)
      (show {slope} * (N : Int) + {offset} ≤ _ by omega)
  exact {"caught" if bound else "caught.catches"}"""
    claim = [
        _definition(strategy),
        f"/-- The strategy again, as data for the proof. -/\n{plan}",
        theorem,
    ]
    return document(summary, "AllLines", claim, ["catches"])


def _require_manageable(strategy: LineStrategy, legs: int) -> None:
    written = {*strategy.prefix, *strategy.cycle}
    sweeps = sum(isinstance(leg, Sweep) and leg.first != leg.last for leg in written)
    most = _MAX_WORK // (sweeps + _RANGES_OF_ANY_STRATEGY)
    if max(legs, len(strategy.prefix) + len(strategy.cycle)) > most:
        raise InputError(
            f"the strategy is too long for a Lean file: with {sweeps:,} different sweeps, "
            f"Lean can follow {most:,} sweeps, single holes and waits in all"
        )


def _definition(strategy: LineStrategy) -> str:
    def rounds(legs: tuple[Leg, ...]) -> str:
        return f"(List.flatten {list_literal([_leg_rounds(leg) for leg in legs])})"

    if strategy.cycle:
        body = f"repeating {rounds(strategy.prefix)}\n    {rounds(strategy.cycle)}"
    else:
        body = f"once {rounds(strategy.prefix)}"
    return f"noncomputable def strategy (N : Nat) : Sequence Int :=\n  {body}"


def _leg_rounds(leg: Leg) -> str:
    if not isinstance(leg, Sweep):
        return "wait"
    return f"sweep {_end(leg.first)} {_end(leg.last)}"


def _end(end: Linear) -> str:
    if not _counts_back_from_n(end):
        return integer_literal(end.offset)
    return f"(N - {integer_literal(-end.offset)})" if end.offset else "N"


def _leg_data(leg: Leg) -> str:
    if not isinstance(leg, Sweep):
        return ".wait"
    return f".sweep ({_end_data(leg.first)}) ({_end_data(leg.last)})"


def _end_data(end: Linear) -> str:
    if _counts_back_from_n(end):
        return f".fromN {integer_literal(-end.offset)}"
    return f".fixed {integer_literal(end.offset)}"


def _counts_back_from_n(end: Linear) -> bool:
    if end.slope not in (0, 1):
        raise InputError(f"in a Lean file a sweep must end at c or N-c, not at {end}")
    return end.slope == 1


def rounds_term(rounds: Linear) -> str:
    """`rounds` as a term of Lean's natural numbers.

    Their subtraction stops at zero, so everything is added before anything is subtracted.
    """
    terms = [(rounds.slope, f"{abs(rounds.slope)} * N"), (rounds.offset, str(abs(rounds.offset)))]
    added = " + ".join(text for value, text in terms if value > 0) or "0"
    subtracted = [text for value, text in terms if value < 0]
    whole = " - ".join([added, *subtracted])
    return whole if rounds.divisor == 1 else f"({whole}) / {rounds.divisor}"
