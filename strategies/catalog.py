"""Strategies known by name."""

import re
from dataclasses import dataclass, replace

from strategies.errors import InputError, excerpt
from strategies.sequence import Computed


@dataclass(frozen=True)
class Entry:
    """A name for a text of the notation, given for holes numbered from 1 and from 0."""

    name: str
    from_one: str
    from_zero: str
    summary: str

    def text(self, base: int) -> str:
        return self.from_one if base else self.from_zero


CATALOG = {
    entry.name: entry
    for entry in (
        Entry(
            "sweep",
            "2..N-1, N-1..2",
            "1..N-2, N-2..1",
            "there and back, with the turning hole checked twice",
        ),
        Entry(
            "bounce",
            "1..N, N-1..2, repeat",
            "0..N-1, N-2..1, repeat",
            "end to end for ever; often called a sweep, but the one that wins a line is `sweep`",
        ),
        Entry(
            "two-pass",
            "1..N, 2..N",
            "0..N-1, 1..N-1",
            "two passes in one direction, the second from the second hole",
        ),
        Entry(
            "stride",
            "2..N-1 by 3, repeat",
            "1..N-2 by 3, repeat",
            "every third hole, for a low mean against a random bunny",
        ),
        Entry(
            "window",
            "{i, i+1} for i in 1..N-1",
            "{i, i+1} for i in 0..N-2",
            "two checks that slide along a line, and catch even a bunny that may stay",
        ),
        Entry(
            "double-sweep",
            "{i, i+2} for i in 2..N-2 by 3, (N-1, N-1) if N mod 3 is 0,"
            " {i, i+2} for i in 3*((N-1)/3)-1..2 by 3",
            "{i, i+2} for i in 1..N-3 by 3, (N-2, N-2) if N mod 3 is 0,"
            " {i, i+2} for i in 3*((N-1)/3)-2..1 by 3",
            "two checks on a line, three holes further each round, there and back",
        ),
        Entry(
            "ring-sweep",
            "{i, N+2-i} for i in 2..(N+1)/2, {i, N+2-i} for i in (N+1)/2..2",
            "{i, N-i} for i in 1..(N-1)/2, {i, N-i} for i in (N-1)/2..1",
            "two checks that go round a ring in opposite directions, and come back",
        ),
        Entry(
            "ladder-sweep",
            "{i, N/2+i+1} for i in 1..N/2-1, {i, N/2+i+1} for i in N/2-1..1",
            "{i, N/2+i+1} for i in 0..N/2-2, {i, N/2+i+1} for i in N/2-2..0",
            "two checks on a diagonal of a grid with two rows, there and back",
        ),
    )
}


def find(text: str) -> Entry | None:
    """The entry that `text` names, in any letter case."""
    return CATALOG.get(text.strip().lower().replace("_", "-").replace(" ", "-"))


# This name has no entry, because its rounds depend on the checks a round: see strategies.fastest.
FASTEST = "fastest"


def names_fastest(text: str) -> bool:
    return text.strip().lower() == FASTEST


@dataclass(frozen=True)
class Rule:
    """A name for a way to compute each round. P is the belief, and t the round."""

    default: Computed
    parameters: tuple[str, ...]
    summary: str


RULES = {
    rule.default.rule: rule
    for rule in (
        Rule(Computed("random"), (), "a uniform guess each round"),
        Rule(Computed("argmax"), ("belief",), "the highest P[i]"),
        Rule(
            Computed("ucb", c=1.5),
            ("c", "belief"),
            "the highest P[i] + {c} * sqrt(ln t / (visits[i] + 1))",
        ),
        Rule(
            Computed("staleness", c=0.01),
            ("c", "belief"),
            "the highest P[i] + {c} * (t - last visit to i)",
        ),
    )
}
_CALL = re.compile(rf"(?P<name>{'|'.join(RULES)})\s*(?:\((?P<after_bracket>.*))?", re.DOTALL)
_NUMBER = re.compile(r"(\d{1,20}(\.\d{0,20})?|\.\d{1,20})(e[-+]?\d{1,3})?", re.ASCII)
_LARGEST_C = 1_000_000


def find_computed(text: str) -> Computed | None:
    """The strategy that a text such as `ucb(c=1.5, belief=leaky)` names, in any letter case."""
    call = _CALL.fullmatch(text.strip().lower())
    if call is None:
        return None
    name = call["name"]
    # A bare name is the same as the name with empty brackets.
    after_bracket = ")" if call["after_bracket"] is None else call["after_bracket"]
    if not after_bracket.endswith(")"):
        raise InputError(f"{excerpt(text.strip())}: the parameters must end with )")
    rule = RULES[name]
    seen: set[str] = set()
    strategy = rule.default
    for part in filter(str.strip, after_bracket.removesuffix(")").split(",")):
        key, equals, value = map(str.strip, part.partition("="))
        if not equals or key not in rule.parameters:
            forms = {"c": "c=NUMBER", "belief": "belief=correct|leaky"}
            takes = " and ".join(forms[known] for known in rule.parameters) or "no parameters"
            raise InputError(f'{name} takes {takes}, not "{excerpt(part.strip())}"')
        if key in seen:
            raise InputError(f"{name} is given {key} twice")
        seen.add(key)
        strategy = _with_parameter(strategy, key, value.strip("'\""))
    return strategy


def names_a_strategy(text: str) -> bool:
    is_computed = _CALL.fullmatch(text.strip().lower()) is not None
    return is_computed or names_fastest(text) or find(text) is not None


def _with_parameter(strategy: Computed, key: str, value: str) -> Computed:
    if key == "belief":
        if value not in ("correct", "leaky"):
            raise InputError(f'belief is correct or leaky, not "{excerpt(value)}"')
        return replace(strategy, leaky=value == "leaky")
    if not _NUMBER.fullmatch(value) or float(value) > _LARGEST_C:
        raise InputError(f'c is a number from 0 to {_LARGEST_C:,}, not "{excerpt(value)}"')
    return replace(strategy, c=float(value))


def name_of(strategy: Computed) -> str:
    """A name that reads back, such as `ucb(c=2)`."""
    given = []
    if strategy.c != RULES[strategy.rule].default.c:
        given.append(f"c={_written_c(strategy)}")
    if strategy.leaky:
        given.append("belief=leaky")
    return f"{strategy.rule}({', '.join(given)})" if given else strategy.rule


def _written_c(strategy: Computed) -> str:
    return repr(strategy.c).removesuffix(".0")


def describe(strategy: Computed) -> str:
    """The name with its expansion: `argmax = the highest P[i], where ...`."""
    rule = RULES[strategy.rule]
    belief = "a belief that leaks at end holes" if strategy.leaky else "the Bayesian belief"
    where = f", where P is {belief}" if "belief" in rule.parameters else ""
    return f"{name_of(strategy)} = {rule.summary.format(c=_written_c(strategy))}{where}"
