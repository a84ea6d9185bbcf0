"""What people write around a sequence: titles, round numbers, and words such as "box"."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from strategies.errors import error_at, excerpt
from strategies.notation.ordinals import dated_rounds, has_date, number_the_holes
from strategies.notation.tokens import LINE, Kind, Token, whole
from strategies.notation.words import FILLER_WORDS, LOOKING_WORDS, MEANINGFUL_WORDS, ROUND_WORDS

# A labelled round is put in brackets of one of these two kinds. SURE is for a label that is known
# to mean a round, such as "day". UNSURE is for any other, such as "phase", which may hold several.
SURE = "round"
UNSURE = "part"
_HEADER_WORDS = ROUND_WORDS | FILLER_WORDS
_HOLES = (Kind.NUMBER, Kind.ORDINAL, Kind.NAME, Kind.N)
_INSTRUCTIONS = (Kind.TIMES, Kind.REPEAT, Kind.WAIT, Kind.FOR, Kind.IF, Kind.ELSE)
# What a line such as `|:--|--:|` is made of, which rules off a table's header.
_RULING = (Kind.SEPARATOR, Kind.COLON, Kind.DASH)
_PUNCTUATION = (*_RULING, Kind.DOT, Kind.CLOSE)
Line = list[Token]


class _Columns(NamedTuple):
    """What is read from a table: each row's number, if the rows have numbers, and its holes."""

    numbers: list[Token]
    holes: list[Line]


@dataclass
class Labels:
    """Takes the labels off one text, and notes each that it finds."""

    text: str
    board_has_names: bool
    notes: list[str] = field(default_factory=list)

    def remove(self, tokens: list[Token]) -> list[Token]:
        """The tokens without titles, and with each labelled round in brackets."""
        *body, end = tokens
        lines = self._split_lines(body)
        titles = self._count_titles(lines)
        for line in lines[:titles]:
            self._note_title(line)
        if titles:
            body = [token for token in body if token.at >= lines[titles][0].at]
        header = lines[titles - 1] if titles else []
        rows = lines[titles:]
        # A last line such as "repeat" is no round.
        ending: Line = []
        if len(rows) > 1 and rows[-1][0].kind is Kind.REPEAT:
            ending = rows.pop()

        # The first way of labelling that fits is taken: a table, dates, numbered lines, a word.
        rounds = self._table(header, rows)
        opens_with_round_word = len(body) > 0 and body[0].value in ROUND_WORDS
        sure = rounds is not None or opens_with_round_word
        if rounds is None and any(token.kind in (Kind.WORD, Kind.ORDINAL) for token in body):
            body = number_the_holes(body)
            if dated := dated_rounds(body):
                self._require_counting([date.number for date in dated.dates])
                self.notes.append("words such as 1st day or on day 1 are taken as labels of rounds")
                pairs = zip(dated.dates, dated.rounds, strict=True)
                rounds = [self._after_label(date.number, holes) for date, holes in pairs]
                sure = all(date.names_a_round for date in dated.dates)
                ending = dated.ending
        if rounds is None:
            rounds = self._numbered_lines(rows)
        if rounds is None:
            # This reads all of the body, so the ending is already part of the last round.
            rounds = self._labelled_rounds(body)
            ending = []
        if rounds is None:
            return [*self._without_name(body), end]
        bracket = SURE if sure else UNSURE
        bracketed = [token for holes in rounds for token in self._bracketed(holes, bracket)]
        return [*bracketed, *ending, end]

    def _note_title(self, line: Line) -> None:
        self.notes.append(f'"{excerpt(self._source(line))}" is taken as a title')

    def _without_name(self, tokens: list[Token]) -> list[Token]:
        """`plan = [2, 3]` is a sequence with a name."""
        kinds = [token.kind for token in tokens]
        named = kinds[:2] == [Kind.WORD, Kind.COLON] and kinds.count(Kind.COLON) == 1
        if not named or self.board_has_names or tokens[0].value in MEANINGFUL_WORDS:
            return tokens
        self._note_title(tokens[:2])
        return tokens[2:]

    def _source(self, line: Line) -> str:
        return self.text[line[0].at : line[-1].end]

    def _split_lines(self, tokens: list[Token]) -> list[Line]:
        """The lines that hold more than punctuation, without the separators that open them."""
        lines: list[Line] = [[]]
        for token in tokens:
            if token.is_line_end:
                lines.append([])
            elif lines[-1] or token.kind is not Kind.SEPARATOR:
                lines[-1].append(token)
        self._refuse_lone_dashes(lines)
        return [line for line in lines if any(token.kind not in _RULING for token in line)]

    def _refuse_lone_dashes(self, lines: list[Line]) -> None:
        """In a column of holes, one dash is a cell with no value, not a line that rules off."""
        for above, line in pairwise(lines):
            is_one_dash = line and line[0].kind is Kind.DASH and len(self._source(line)) == 1
            if is_one_dash and len(above) == 1 and above[0].kind in _HOLES:
                cause = "is this a round with no check? Write wait, or leave the line out"
                raise error_at(self.text, line[0].at, cause)

    def _count_titles(self, lines: list[Line]) -> int:
        """How many lines at the top are titles or headings. The last line never is one."""
        for count, (line, following) in enumerate(pairwise(lines)):
            if not self._is_title(line, following):
                return count
            # Below the heading of a single column, every line is a round.
            if len(line) == len(following) == 1 and line[0].value in _HEADER_WORDS:
                return count + 1
        return max(0, len(lines) - 1)

    def _is_title(self, line: Line, following: Line) -> bool:
        """Whether the line can be dropped, since it says nothing about the rounds."""
        words = {token.value for token in line if token.kind is Kind.WORD and len(token.value) > 1}
        has_holes = any(token.kind in _HOLES or self._is_letter(token) for token in line)
        ends_in_colon = line[-1].kind is Kind.COLON
        if line[0].value in LOOKING_WORDS and ends_in_colon and not has_holes:
            # In "Check these until it is found:", the word changes nothing about the rounds.
            words.discard("until")
        if not words or line[0].kind not in (Kind.WORD, Kind.OTHER):
            return False
        instructs = words & MEANINGFUL_WORDS or any(token.kind in _INSTRUCTIONS for token in line)
        if instructs or has_date(line):
            return False
        gap = self.text[line[-1].end : following[0].at]
        blank_line_follows = bool(re.search(r"\n[ \t,;]*\n", gap))
        set_apart = ends_in_colon or blank_line_follows
        if not has_holes:
            # Where holes have names, a line of words may be a misspelt hole.
            return not self.board_has_names or set_apart or bool(words & _HEADER_WORDS)
        # A line that names holes is a title only if it is prose, with words that the next line
        # lacks. Anything less may be a round with a label, or a slip of the pen.
        following_words = {token.value for token in following if token.kind is Kind.WORD}
        own_words = words - _HEADER_WORDS - following_words
        if not own_words or line[0].value in ROUND_WORDS:
            return False
        only_words_follow = all(token.kind in (Kind.WORD, Kind.SEPARATOR) for token in following)
        if len(following) > 1 and only_words_follow:
            # A title may stand above the headings of a table.
            return any(token.value in _HEADER_WORDS for token in following)
        last = next(token for token in reversed(line) if token.kind not in _PUNCTUATION)
        ends_in_word = last.kind is Kind.WORD and not self._is_letter(last)
        return ends_in_word and (set_apart or len(own_words) > 1)

    def _is_letter(self, token: Token) -> bool:
        return token.kind is Kind.WORD and len(token.value) == 1

    def _table(self, header: Line, rows: list[Line]) -> list[Line] | None:
        """Rounds from columns with headings, such as round and hole. None if this is no table."""
        heading = self._source(header) if header else ""
        delimiter = next((mark for mark in "\t;,|" if mark in heading), None)
        if delimiter is None:
            columns = self._spaced_columns(header, rows)
        else:
            columns = self._delimited_columns(header, rows, delimiter)
        if columns is None:
            return None
        numbers, holes = columns
        self._require_counting(numbers)
        self.notes.append("each row of the table is a round")
        return [
            self._after_label(row[0], cells, is_table_row=True)
            for row, cells in zip(rows, holes, strict=True)
        ]

    def _spaced_columns(self, header: Line, rows: list[Line]) -> _Columns | None:
        """Under a heading such as `round hole`, each row is a round's number and then its holes."""
        words = [token.value for token in header if token.kind is Kind.WORD]
        if len(words) < 2 or words[0] not in ROUND_WORDS:
            return None
        return _Columns([row[0] for row in rows], [row[1:] for row in rows])

    def _delimited_columns(self, header: Line, rows: list[Line], delimiter: str) -> _Columns | None:
        """The columns whose headings speak of rounds or of holes. Any others hold remarks."""
        headings = [{token.value for token in cell} for cell in self._cells(header, delimiter)]
        columns = range(len(headings))
        number_column = next((at for at in columns if headings[at] & ROUND_WORDS), None)
        other_columns = [at for at in columns if at != number_column]
        hole_columns = [at for at in other_columns if headings[at] & FILLER_WORDS]
        if number_column is None and len(hole_columns) != 1:
            return None
        if not hole_columns:
            hole_columns = other_columns
        if hole_columns != other_columns:
            self.notes.append("only the columns of rounds and holes are read")
        found = _Columns([], [])
        for row in rows:
            cells = self._cells(row, delimiter)
            holes: Line = []
            for at, cell in enumerate(cells):
                # A row may go on past its headings, with more holes.
                if at in hole_columns or at >= len(headings):
                    holes += cell
            found.holes.append(holes)
            if number_column is not None:
                has_number = number_column < len(cells) and cells[number_column]
                found.numbers.append(cells[number_column][0] if has_number else row[0])
        return found

    def _cells(self, line: Line, delimiter: str) -> list[Line]:
        """The line, split at each delimiter outside brackets.

        The delimiters are counted in the text, because a tab leaves no token.
        """
        cells: list[Line] = [[]]
        read_up_to = self.text.rfind("\n", 0, line[0].at) + 1
        depth = 0
        for token in line:
            is_separator = token.kind is Kind.SEPARATOR
            between = self.text[read_up_to : token.end if is_separator else token.at]
            if depth == 0:
                cells += [[] for _ in range(between.count(delimiter))]
            if not is_separator:
                cells[-1].append(token)
            read_up_to = token.end
            if token.kind is Kind.OPEN:
                depth += 1
            elif token.kind is Kind.CLOSE:
                depth -= 1
        return cells

    def _numbered_with_dashes(self, lines: list[Line]) -> bool:
        """Whether the lines are like `1 - 2`, `2 - 3`, `3 - 4`. Fewer than three may be ranges."""
        if len(lines) < 3:
            return False
        first_number = 0 if lines[0][0].value == "0" else 1
        return all(
            len(line) == 3 and line[1].kind is Kind.DASH and line[0].value == str(number)
            for number, line in enumerate(lines, first_number)
        )

    def _numbered_lines(self, lines: list[Line]) -> list[Line] | None:
        """Rounds from lines such as `1. 2` or `Monday: 2`."""
        dashed = self._numbered_with_dashes(lines)
        lines = [self._without_opening_bracket(line) for line in lines]
        marked = len(lines) >= 2 and all(map(self._has_marker, lines))
        if not dashed and not marked:
            return None
        if all(line[0].kind is Kind.NUMBER for line in lines):
            self._require_counting([line[0] for line in lines])
        elif any(
            line[0].kind is not Kind.WORD or line[0].value in MEANINGFUL_WORDS for line in lines
        ):
            return None
        self.notes.append("each line is a round, and starts with that round's label")
        return [self._after_label(line[0], line[1:]) for line in lines]

    def _without_opening_bracket(self, line: Line) -> Line:
        """`(1) 2` is numbered like `1) 2`."""
        kinds = [token.kind for token in line[:4]]
        is_marker = kinds[:3] == [Kind.OPEN, Kind.NUMBER, Kind.CLOSE] and line[0].value == "("
        if is_marker and len(kinds) > 3 and kinds[3] in (*_HOLES, Kind.WORD, Kind.WAIT):
            return line[1:]
        return line

    def _has_marker(self, line: Line) -> bool:
        """Whether the line opens like `1: 2`, `1. 2` or `1) 2`. With no space, 1.2 is a number."""
        if len(line) < 3:
            return False
        spaced = line[2].at > line[1].end
        return line[1].kind is Kind.COLON or (line[1].kind in (Kind.DOT, Kind.CLOSE) and spaced)

    def _labelled_rounds(self, tokens: list[Token]) -> list[Line] | None:
        """Rounds from `Day 1: 2, Day 2: 3`, whatever the word is."""
        if len(tokens) < 3 or tokens[0].kind is not Kind.WORD or tokens[1].kind is not Kind.NUMBER:
            return None
        word = tokens[0].value
        starts = [
            at
            for at, (token, number) in enumerate(pairwise(tokens))
            if token.kind is Kind.WORD and token.value == word and number.kind is Kind.NUMBER
        ]
        # Each part is a label's number, and all that follows up to the next label.
        parts = [tokens[start + 1 : end] for start, end in pairwise([*starts, len(tokens)])]
        after_number = next(
            (token for token in parts[0][1:] if token.kind not in _PUNCTUATION), None
        )
        # In `box 2, box 3` and in `box 2 to box 5`, the numbers are holes.
        if after_number is None or after_number.kind in (Kind.AND, Kind.TO, Kind.ELLIPSIS):
            return None
        has_colon = parts[0][1].kind is Kind.COLON
        word_comes_again = len(parts) > 1 and word not in FILLER_WORDS
        is_label = has_colon or word_comes_again or word in ROUND_WORDS
        if word in MEANINGFUL_WORDS or not is_label:
            return None
        self._require_counting([part[0] for part in parts])
        self.notes.append(f'"{excerpt(word)}" and its number are taken as the label of a round')
        return [self._after_label(part[0], part[1:]) for part in parts]

    def _require_counting(self, numbers: list[Token]) -> None:
        """Refuse numbers of rounds that do not count up by one, from 0 or from 1."""
        first = 0 if numbers and numbers[0].value == "0" else 1
        for expected, token in enumerate(numbers, first):
            if token.kind is not Kind.NUMBER or whole(self.text, token.at, token.value) != expected:
                raise error_at(
                    self.text,
                    token.at,
                    f"expected round number {expected} here: numbered rounds must count up by"
                    " one (write wait for a round with no check, or leave the numbers out)",
                )

    def _after_label(self, label: Token, tokens: Line, is_table_row: bool = False) -> Line:
        """The tokens that follow a label, without the punctuation at their two ends."""
        start = 0
        stop = len(tokens)
        while start < stop and tokens[start].kind in _PUNCTUATION:
            # In `Day 1 -2` the dash ends the label. In `Day 1: -2` the colon has done that.
            follows_mark = start > 0 and tokens[start - 1].end < tokens[start].at
            label_has_ended = is_table_row or follows_mark
            if label_has_ended and _is_negative_number(tokens[start : start + 2]):
                break
            start += 1
        while start < stop and tokens[stop - 1].kind in (Kind.SEPARATOR, Kind.DOT):
            stop -= 1
        if start == stop:
            raise error_at(self.text, label.at, "this round has no hole: name one, or write wait")
        return tokens[start:stop]

    def _bracketed(self, holes: Line, bracket: str) -> Line:
        """One round in brackets, on a line of its own. A `repeat` stays outside the brackets."""
        stop = next((at for at, token in enumerate(holes) if token.kind is Kind.REPEAT), len(holes))
        first = holes[0].at
        last = holes[-1].end
        # The comma in "4, repeat" belongs outside.
        while stop > 1 and holes[stop - 1].kind is Kind.SEPARATOR:
            stop -= 1
        return [
            Token(Kind.OPEN, first, first, bracket),
            *holes[:stop],
            Token(Kind.CLOSE, last, last, bracket),
            *holes[stop:],
            Token(Kind.SEPARATOR, last, last, LINE),
        ]


def _is_negative_number(pair: Line) -> bool:
    if [token.kind for token in pair] != [Kind.DASH, Kind.NUMBER]:
        return False
    dash, number = pair
    return dash.end - dash.at == 1 and dash.end == number.at
