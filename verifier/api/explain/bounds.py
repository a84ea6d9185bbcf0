"""What the evidence for a lower bound leaves out, and an explanation shows."""

from collections.abc import Sequence

from verifier.model.budget import Budget
from verifier.model.game import Game
from verifier.model.verdict import Evidence
from verifier.search.compression import Compression
from verifier.search.counting import Counting, Profile, Scale, measure_spread
from verifier.search.simple_bounds import holes_to_visit
from verifier.search.space import mask


def busy_holes(game: Game, checks: int) -> Sequence[Sequence[int]]:
    """The holes that must be checked in an odd round, and those that must be in an even one."""
    return holes_to_visit(game, checks, Budget())


def best_counting(game: Game, checks: int, bound: Evidence) -> Counting:
    """Of several ways to count, the one that says most about the start."""
    start = mask(game.start_indices)
    profiles = [_profile(game, bound, entry) for entry in bound["counting"]]
    countings = [Counting(profile, checks, Budget()) for profile in profiles]
    return max(countings, key=lambda each: each.needed(start))


def _profile(game: Game, bound: Evidence, entry: Evidence) -> Profile:
    """The proof holds only the weights, so the table of spreads is measured again from those."""
    moves = list(map(mask, game.moves))
    is_compressed = bool(entry.get("compressed"))
    if is_compressed:
        moves = Compression(**bound["compression"]).widen(moves)
    second_side = mask(bound.get("side", ()))
    first_side = mask(range(len(moves))) & ~second_side
    sides = (first_side, second_side)
    scale, order = Scale(entry["weights"]), entry["order"]
    spread = [measure_spread(scale, order, side, moves, Budget()) for side in sides]
    return Profile(scale, order, sides, is_compressed, spread)
