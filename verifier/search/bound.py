"""Lower bounds on the rounds, and their evidence as docs/internals/proof-format.md specifies it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from verifier.search.compression import Compression
from verifier.search.counting import Profile
from verifier.search.space import members

# The checker takes the rule `sets` for boards of at most so many holes.
MAX_EXACT_HOLES = 20_000


@dataclass(frozen=True)
class Bound:
    """No sequence wins in fewer than `rounds`, which may be NEVER. Evidence is made on demand."""

    rounds: int
    evidence: Callable[[], dict[str, Any]]


def hideouts_evidence(hideouts: list[list[int]]) -> dict[str, Any]:
    return {"rule": "hideouts", "hideouts": hideouts}


def sets_evidence(
    layers: Sequence[Sequence[int]],
    second_side: int = 0,
    profiles: Sequence[Profile] = (),
    compression: Compression | None = None,
) -> dict[str, Any]:
    """The rule `sets`. `layers[t]` has the sets that a search kept after t rounds."""
    evidence: dict[str, Any] = {"rule": "sets"}
    if second_side:
        evidence["side"] = list(members(second_side))
    if compression:
        evidence["compression"] = {"order": compression.order, "partitions": compression.partitions}
    if profiles:
        evidence["counting"] = [
            {
                "weights": profile.scale.weights,
                "order": profile.order,
                "compressed": profile.compressed,
            }
            for profile in profiles
        ]
    evidence["layers"] = [[f"{holes:x}" for holes in layer] for layer in layers]
    return evidence
