"""The rows of a census as CSV."""

from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from verifier.views.census.summary import Row
from verifier.views.spreadsheet import csv_line

COLUMNS = (
    *("index", "board", "graph6", "holes", "verdict", "checks", "rounds", "lower_bound"),
    *("sequence", "proof", "reason"),
)


def csv_heading() -> str:
    return csv_line(COLUMNS)


def csv_row(row: Row) -> str:
    cells = {column: row[column] for column in COLUMNS}
    if row["sequence"] is not None:
        cells["sequence"] = write_sequence(CheckSequence(tuple(map(tuple, row["sequence"]))))
    return csv_line(cells.values())
