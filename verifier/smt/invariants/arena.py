"""A board for every N, with the rules that are played on it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from strategies.errors import InputError, excerpt
from strategies.legs import Checks

MAX_ROWS = 8


@dataclass(frozen=True)
class Boards:
    """Lines, rings, or grids of so many rows. N is always the number of holes."""

    kind: Literal["path", "cycle", "grid"] = "path"
    rows: int = 1

    @classmethod
    def named(cls, name: object) -> "Boards":
        folded = name.strip().lower() if isinstance(name, str) else ""
        if folded in ("path", "line"):
            return cls("path")
        if folded in ("cycle", "ring"):
            return cls("cycle")
        grid = re.fullmatch(r"grid:([1-9])xc", folded)
        if grid is None or int(grid[1]) > MAX_ROWS:
            raise InputError(
                f"the boards are path, cycle, or grid:2xC, not {excerpt(name)}. They take no size,"
                f" since every N is covered. A grid has up to {MAX_ROWS} rows, and the letter C for"
                " its columns; N is the number of all its holes"
            )
        rows = int(grid[1])
        return cls("path") if rows == 1 else cls("grid", rows)

    def __str__(self) -> str:
        return f"grid:{self.rows}xC" if self.kind == "grid" else self.kind

    @property
    def noun(self) -> str:
        return {"path": "line", "cycle": "ring", "grid": "grid"}[self.kind]

    @property
    def fewest_holes(self) -> int:
        return 3 if self.kind == "cycle" else self.rows

    @property
    def usual_first(self) -> int:
        """Where a claim begins, unless it is told otherwise: three holes, or two columns."""
        return max(3, 2 * self.rows)

    def board_name(self, holes: int) -> str:
        if self.kind == "grid":
            return f"grid:{self.rows}x{holes // self.rows}"
        return f"{self.kind}:{holes}"


@dataclass(frozen=True)
class Arena:
    """The holes are `base` to `N - 1 + base`, row by row. The bunny may start in any."""

    boards: Boards
    base: int
    may_stay: bool = False
    # The distances that a move may cover, in ascending order. None if the bunny takes one edge.
    jump: tuple[int, ...] | None = None
    # The holes in which the bunny may stay, even if `may_stay` is false.
    stay_at: Checks = ()
    # For how many rounds a check also catches a bunny that lands in its hole.
    poison: int = 0

    @classmethod
    def with_rules(
        cls, boards: Boards, base: int, rules: Mapping[str, Any], stay_at: Checks
    ) -> "Arena":
        """The arena for the chosen rules of a game. A rule that is not known here is refused.

        A bunny that flees is given every move. More moves can only help a bunny, so a strategy that
        catches this one catches the one that flees too.
        """
        for name, value in rules.items():
            known_bunny = name == "bunny" and value in ("stay", "flee")
            if not known_bunny and name not in ("jump", "poison"):
                raise InputError(f"prove does not know the rule {name}={excerpt(value)}")
        may_stay = rules.get("bunny") == "stay"
        return cls(boards, base, may_stay, rules.get("jump"), stay_at, rules.get("poison", 0))

    @property
    def distances(self) -> tuple[int, ...]:
        """How far a move may go, in ascending order."""
        return self.jump or (1,)
