"""Strategies known by name."""

from dataclasses import dataclass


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
            "checks the turning hole twice; not `bounce`, which is also called a sweep",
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
    )
}


def find(text: str) -> Entry | None:
    """The entry that `text` names, in any letter case."""
    return CATALOG.get(text.strip().lower().replace("_", "-").replace(" ", "-"))
