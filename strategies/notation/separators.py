"""What dashes, dots, `and` and rows mean in a list, or why they are ambiguous."""

from itertools import pairwise

from strategies.errors import error_at
from strategies.formulas import Formula
from strategies.notation.entries import Entry
from strategies.notation.syntax import Range, Single, Together, gap, spell
from strategies.notation.tokens import COMMA, SPACE, Kind, Token

# An answer indents the further lines of a long sequence by more than this many spaces.
_ANSWER_INDENT = 12
# A message suggests a rewriting of the whole text only if that has at most so many characters.
_LONGEST_REWRITTEN = 60


def _linked(entry: Entry, kind: Kind) -> bool:
    """Whether a link of this kind, and no separator, joins the entry to the one before it."""
    return entry.link is not None and entry.link.kind is kind and entry.strength == SPACE


def check_links(text: str, entries: list[Entry]) -> None:
    """A dash or a dot separates rounds only where it cannot be a range or a decimal point."""
    for at, entry in enumerate(entries):
        link = entry.link
        thing = entry.thing
        if link is None or isinstance(thing, Token):
            continue
        before = entries[at - 1].thing if at > 0 else None
        follows_repeat = at > 0 and entries[at - 1].is_mark(Kind.REPEAT)
        if link.kind is Kind.COLON and not follows_repeat:
            raise error_at(text, link.at, "a colon only follows a label; a range is written 2..4")
        if before is None:
            raise error_at(text, link.at, "a hole must stand before this")
        if link.kind not in (Kind.DASH, Kind.DOT):
            continue
        if not isinstance(before, Single | Range) or not isinstance(thing, Single | Range):
            continue
        left = before if isinstance(before, Single) else before.last
        right = thing if isinstance(thing, Single) else thing.first
        adjacent_entries = entries[at - 1 : at] + entries[at + 1 : at + 2]
        # With two such links in a row, as in 2-4-6, neither can be a range or a decimal point.
        in_chain = any(_linked(other, link.kind) for other in adjacent_entries)
        first, last = spell(left), spell(right)
        if link.kind is Kind.DOT:
            if not in_chain and entry.strength == SPACE:
                cause = f"a hole is a whole number: write {first}, {last} or {first}..{last}"
                raise error_at(text, link.at, cause)
            continue
        # Beside N or a counter, a dash may also be a minus sign.
        has_variable = _has_variable(left) or _has_variable(right)
        # Between neighbours, as in 2-3, a range and two rounds come to the same.
        are_neighbours = gap(left, right) in (1, -1)
        if has_variable or not (in_chain or are_neighbours):
            raise error_at(text, link.at, _dash_choices(text, entries, first, last))


def _dash_choices(text: str, entries: list[Entry], first: str, last: str) -> str:
    """The message for an ambiguous dash. A short text is also shown with a range for each dash."""
    cause = f"is this dash a range or two rounds? Write {first}..{last} or {first}, {last}"
    dashes = [entry.link for entry in entries if entry.link and entry.link.kind is Kind.DASH]
    is_short_line = len(text) <= _LONGEST_REWRITTEN and "\n" not in text.strip()
    if len(dashes) == 1 or not is_short_line:
        return cause
    for dash in reversed(dashes):
        text = f"{text[: dash.at].rstrip()}..{text[dash.end :].lstrip()}"
    return f"{cause} (with ranges throughout: {text.strip()})"


def join_ands(text: str, entries: list[Entry], notes: list[str]) -> list[Entry]:
    """Turn `1 and 3` into one round."""
    # Each chain is an entry, and then the entries that `and` joins to it.
    chains: list[list[Entry]] = []
    for entry in entries:
        if _linked(entry, Kind.AND) and not isinstance(entry.thing, Token):
            chains[-1].append(entry)
        else:
            chains.append([entry])
    joined = [chain[0] if len(chain) == 1 else _as_one_round(text, chain) for chain in chains]
    for at, chain in enumerate(chains):
        last_and = chain[-1].link
        one_round = joined[at].thing
        if len(chain) == 1 or last_and is None or not isinstance(one_round, Together):
            continue
        holes = [part for part in one_round.parts if isinstance(part, Single)]
        # In `2, 3 and 4` or `2, 3 and 3, 2`, the word may as well join two lists.
        follows_a_hole = at > 0 and isinstance(joined[at - 1].thing, Single)
        if follows_a_hole and joined[at].strength <= COMMA:
            pair = f"{spell(holes[-2])}, {spell(holes[-1])}"
            raise error_at(text, last_and.at, f"one round or two? Write {{{pair}}} or {pair}")
        # `N-2+1` looks like a sum.
        if text[last_and.at] == "+" and any(map(_has_variable, holes)):
            notes.append("+ joins the checks of one round here, and does not add")
    return joined


def _as_one_round(text: str, chain: list[Entry]) -> Entry:
    opening = chain[0].thing
    parts = opening.parts if isinstance(opening, Together) else (opening,)
    holes = [part for part in parts if isinstance(part, Single)]
    opens_with_holes = len(holes) > 0 and len(holes) == len(parts)
    for entry in chain[1:]:
        assert entry.link is not None
        if not opens_with_holes or not isinstance(entry.thing, Single):
            cause = "one round or one after the other? Write {1, 3..5} or 1, 3..5"
            raise error_at(text, entry.link.at, cause)
        holes.append(entry.thing)
    return Entry(Together(tuple(holes), opening.at), chain[0].strength)


def _has_variable(hole: Single) -> bool:
    return isinstance(hole.value, Formula) and bool(hole.value.terms)


def is_sweep(holes: list[Single]) -> bool:
    """Whether the holes read like a hunter's walk along a line."""
    return len(holes) > 2 and all(gap(left, right) in (1, -1) for left, right in pairwise(holes))


def _is_wrapped(text: str, rows: list[list[Single]], checks: int | None) -> bool:
    """Whether the rows are one list that was broken after its commas, as answers break theirs."""
    breaks = [text[above[-1].at : below[0].at] for above, below in pairwise(rows)]
    if not breaks or not all(written.rstrip().endswith(",") for written in breaks):
        return False
    # A spreadsheet also ends a short row with commas, but it puts no space after a comma.
    gaps = [text[left.at : right.at] for row in rows for left, right in pairwise(row)]
    if not all(written.endswith(", ") for written in gaps):
        return False
    # Rows that each have a round's checks are rounds, unless they are indented as an answer's are.
    has_full_rows = all(len(row) == checks for row in rows)
    return not has_full_rows or all(written.endswith(" " * _ANSWER_INDENT) for written in breaks)


def _repeats_a_hole(row: list[Single]) -> bool:
    return len({single.value for single in row}) < len(row)


def _are_numbered(rows: list[list[Single]]) -> bool:
    """Whether each row is two numbers, of which the first counts the rows from 0 or 1."""
    if any(len(row) != 2 for row in rows):
        return False
    counts_up = all(gap(above[0], below[0]) == 1 for above, below in pairwise(rows))
    return counts_up and spell(rows[0][0]) in ("0", "1")


def read_rows(text: str, entries: list[Entry], checks: int | None, notes: list[str]) -> list[Entry]:
    """Decide whether `1 3; 2 4` is two rounds or four, from the checks a round."""
    # The strongest separator is the one between rows.
    outer = max((entry.strength for entry in entries[1:]), default=SPACE)
    rows: list[list[Single]] = []
    for entry in entries:
        if not isinstance(entry.thing, Single) or entry.link is not None:
            return entries
        if not rows or entry.strength == outer:
            rows.append([])
        rows[-1].append(entry.thing)
    widest = max(map(len, rows), default=0)
    if len(rows) > 2 and _are_numbered(rows):
        notes.append(
            "the first number of each row is taken as a hole. If it is the round's number, put a"
            " colon after it"
        )
    if widest < 2 or checks == 1:
        return entries
    if any(map(_repeats_a_hole, rows)):
        # Nobody checks a hole twice in one round.
        return entries
    if outer > COMMA and _is_wrapped(text, rows, checks):
        return entries
    if checks is not None and widest <= checks:
        notes.append("each group of holes is one round, as the checks a round allow")
        return [Entry(Together(tuple(row), row[0].at), outer) for row in rows]
    # Rows that are sweeps, or that end in a comma, are one list that was broken into lines.
    all_are_sweeps = all(map(is_sweep, rows))
    up_to_second_row = text[: rows[1][0].at]
    ends_in_comma = outer > COMMA and up_to_second_row.rstrip().endswith(",")
    equally_wide = all(len(row) == widest for row in rows)
    if checks is None and equally_wide and not (all_are_sweeps or ends_in_comma):
        holes = ", ".join(map(spell, rows[0][:4]))
        if widest > 4:
            holes += ", ..."
        raise error_at(
            text,
            rows[0][0].at,
            f"is this group one round or {widest}? Write {{{holes}}} or give --checks {widest} for"
            " one round; use one kind of separator or give --checks 1 for a round each",
        )
    notes.append("each hole is a round of its own; braces, as in {1, 3}, check holes together")
    return entries
