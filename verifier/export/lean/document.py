"""The frame of an exported file: the library's modules, then the claim, then its axioms."""

import textwrap
from collections.abc import Iterable, Sequence

from strategies.linear import Linear
from verifier.lean_checker.library import IMPORT, with_imports

# Lean elaborates a list literal by recursion, so a long one is written in pieces.
_LITERAL_ITEMS = 256
# With its indent and its punctuation, a line of items then fits in 100 columns.
_ITEMS_WIDTH = 94
_SUMMARY_WIDTH = 96


def document(summary: str, module: str, claim: Iterable[str], theorems: Iterable[str]) -> str:
    """A whole file. `claim` holds declarations that use `module` and prove `theorems`."""
    header = (
        f"{textwrap.fill(summary, _SUMMARY_WIDTH)}\n\n"
        "Written by bunnyproof, for Lean 4.33. Check it with `lean FILE`.\n"
        'To see what is proved, read the first part, "The game", and the last, "The claim".\n'
        "The parts between are proof, which Lean checks and you need not read."
    )
    parts = [
        f"/-\n{header}\n-/",
        *(IMPORT.sub("", text).strip() for text in with_imports(["Game", module]).values()),
        "/-!\n# The claim\n-/",
        "namespace Claim\nopen Bunny",
        "set_option maxRecDepth 1000000\n"
        "set_option maxHeartbeats 0\n"
        "set_option linter.unusedVariables false",
        *claim,
        "end Claim",
        "\n".join(f"#print axioms Claim.{theorem}" for theorem in theorems),
    ]
    return "\n\n".join(parts) + "\n"


def bool_literal(value: bool) -> str:
    return "true" if value else "false"


def integer_literal(value: int) -> str:
    """A negative number gets brackets, so that it can stand as an argument."""
    return f"({value})" if value < 0 else str(value)


def list_literal(items: Sequence[str]) -> str:
    """A Lean term for a list of any length, which may span lines."""
    if len(items) > _LITERAL_ITEMS:
        starts = range(0, len(items), _LITERAL_ITEMS)
        pieces = [list_literal(items[start : start + _LITERAL_ITEMS]) for start in starts]
        return f"(List.flatten {list_literal(pieces)})"
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _ITEMS_WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    body = "\n    ".join(line.rstrip() for line in lines).removesuffix(",")
    return f"[\n    {body}]" if len(lines) > 1 else f"[{body}]"


def rounds_term(rounds: Linear) -> str:
    """`rounds` as a term of Lean's natural numbers.

    Their subtraction stops at zero, so everything is added before anything is subtracted.
    """
    terms = [(rounds.slope, f"{abs(rounds.slope)} * N"), (rounds.offset, str(abs(rounds.offset)))]
    added = " + ".join(text for value, text in terms if value > 0) or "0"
    subtracted = [text for value, text in terms if value < 0]
    whole = " - ".join([added, *subtracted])
    return whole if rounds.divisor == 1 else f"({whole}) / {rounds.divisor}"
