"""bunny census"""

from contextlib import closing
from dataclasses import asdict, fields
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from strategies.errors import InputError, excerpt, printable
from verifier.api.options import GameOptions
from verifier.api.search.shortest import DEFAULT_MEGABYTES, DEFAULT_SECONDS
from verifier.cli import options
from verifier.cli.inputs import check_outputs
from verifier.cli.output import BAD_INPUT, DONE, INTERNAL_ERROR, UNKNOWN, print_report, stream, warn
from verifier.cli.progress import progress_line
from verifier.views.census.markup import as_latex, as_markdown, for_terminal
from verifier.views.census.spreadsheet import csv_heading, csv_row
from verifier.views.census.summary import Row, Summary, label, progress_bar
from verifier.views.census.tables import Question, Value, tabulation_for

EXAMPLE = "bunny census trees:10 --any"
_SELECTION = "Selection"
_GRAVEST_FIRST = (INTERNAL_ERROR, BAD_INPUT, UNKNOWN, DONE)
_OPTION_FOR_EXTENSION = {".csv": "--csv", ".md": "--markdown", ".tex": "--latex"}


def _output_flag(name: str, help_text: str) -> object:
    return Option(name, help=help_text, rich_help_panel=options.OUTPUT)


def command(
    family: Annotated[
        str,
        Argument(
            metavar="FAMILY",
            help="trees:14, graphs:7, a range such as path:1..60, grid:3x3..12 or"
            " grid:NxN,N=2..6, or a file of boards, such as graph6 lines; - is standard input.",
        ),
    ],
    jobs: Annotated[
        int | None,
        Option(
            "--jobs",
            "-j",
            min=1,
            metavar="N",
            help="Solve this many boards at a time.",
            show_default="all cores",
        ),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")
    ] = None,
    any_sequence: options.AnySequence = False,
    list_all: options.ListAll = False,
    engine: options.SearchEngine = "sets",
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    memory_limit: options.MemoryLimit = DEFAULT_MEGABYTES,
    *,
    rules: GameOptions,
    base: options.Base = None,
    only: Annotated[
        list[str] | None,
        Option(
            metavar="CONDITION",
            help="Show only these boards: solved, impossible, unknown, checks=2, holes=5..9 or"
            " `'rounds>10'`.",
            rich_help_panel=_SELECTION,
        ),
    ] = None,
    minimal: Annotated[
        bool,
        Option(
            "--minimal",
            help="Show only boards from which no edge or hole can go without lowering the fewest"
            " checks.",
            rich_help_panel=_SELECTION,
        ),
    ] = False,
    as_json: Annotated[
        bool, _output_flag("--json", "Print a line of JSON for each board.")
    ] = False,
    as_csv: Annotated[bool, _output_flag("--csv", "Print a row of CSV for each board.")] = False,
    table: Annotated[bool, _output_flag("--table", "Print a table of the values by size.")] = False,
    markdown: Annotated[bool, _output_flag("--markdown", "Print the table as Markdown.")] = False,
    latex: Annotated[bool, _output_flag("--latex", "Print the table as LaTeX.")] = False,
    value: Annotated[
        Value | None, Option(help="What the table shows.", rich_help_panel=options.OUTPUT)
    ] = None,
    output: Annotated[
        Path | None, options.file_option("Write JSON Lines; resume if the file is there.")
    ] = None,
    proofs: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep each board's proof here.", rich_help_panel=options.OUTPUT),
    ] = None,
) -> int:
    """Search every board of a family. The limits are for each board."""
    from verifier.census.families import read_family
    from verifier.census.journal import line_of
    from verifier.census.rows import CensusOptions
    from verifier.census.run import Census
    from verifier.census.selection import Selection

    wants_table = table or markdown or latex
    wants_rows = as_json or as_csv
    if (as_json and as_csv) or (markdown and latex) or (wants_rows and wants_table):
        raise InputError("give only one of --json, --csv, --table, --markdown and --latex")
    if value is not None and not wants_table:
        raise InputError("--value goes with --table, --markdown or --latex")
    if value == "checks" and rules.checks is not None:
        raise InputError("--value checks shows the fewest checks, so leave out --checks")
    options.refuse_all_with(list_all, any_sequence, engine)
    check_outputs([output], [family], in_place=True)
    chosen = CensusOptions(
        **asdict(rules),
        base=1 if base is None else base,
        any_sequence=any_sequence,
        list_all=list_all,
        engine=engine,
        time_limit=time_limit,
        memory_limit=memory_limit,
    )
    selection = Selection.read(only or [], minimal)
    census = Census(chosen, jobs, scheduler, output, proofs, with_minimal=minimal)
    boards = read_family(family)
    title = "standard input" if family == "-" else excerpt(family)
    if output is not None:
        _note_misleading_extension(output)
    summary = Summary(title, selection.in_words, rules.checks, any_sequence)
    question = Question(title, rules.checks, any_sequence, _remarks(rules, selection.in_words))
    tabulation = tabulation_for(boards.axes, question, value)
    exit_codes = set()

    with progress_line() as update:
        rows = census.rows(boards, lambda done, total: update(progress_bar(done, total)), _note)
        with closing(rows):
            for row in rows:
                exit_codes.add(_exit_code_of(row))
                if row["reason"]:
                    _warn_of_reason(row)
                is_selected = selection.keeps(row)
                if wants_table:
                    tabulation.add(row, is_selected)
                elif not wants_rows:
                    summary.add(row, is_selected)
                else:
                    text = csv_heading() if as_csv and row["index"] == 1 else ""
                    if is_selected:
                        text += csv_row(row) if as_csv else line_of(row)
                    # `stream` is false if the pipe is closed, as it is after `| head`.
                    reader_has_left = bool(text) and not stream(text)
                    # Rows that are wanted on disk too are finished, even with nobody reading.
                    if reader_has_left and not (output or proofs):
                        break

    if markdown:
        stream(as_markdown(tabulation.table()))
    elif latex:
        stream(as_latex(tabulation.table()))
    elif table:
        print_report(for_terminal(tabulation.table()))
    elif not wants_rows:
        print_report(summary.report())
    return min(exit_codes, key=_GRAVEST_FIRST.index)


def _note(remark: str) -> None:
    warn(f"note: {remark}")


def _note_misleading_extension(output: Path) -> None:
    if option := _OPTION_FOR_EXTENSION.get(output.suffix.lower()):
        _note(
            f"--output writes lines of JSON, whatever the file is called. For a {output.suffix}"
            f" file, give {option} and redirect what is printed, with >"
        )


def _warn_of_reason(row: Row) -> None:
    # A message may have further lines, which point at the fault in the user's text.
    reason = "\n".join(map(printable, row["reason"].split("\n")))
    warn(f"board {row['index']} ({label(row)}): {reason}")


def _remarks(rules: GameOptions, selection: str) -> list[str]:
    """For a table's caption: each rule that was chosen, and the selection."""
    remarks = []
    for rule in fields(rules):
        chosen = getattr(rules, rule.name)
        if rule.name != "checks" and chosen != rule.default:
            written = ",".join(map(str, chosen)) if rule.name == "jump" else chosen
            remarks.append(f"{rule.name.replace('_', ' ')}: {written}")
    if selection:
        remarks.append(f"selected: {selection}")
    return remarks


def _exit_code_of(row: Row) -> int:
    if row["error"] == "internal":
        return INTERNAL_ERROR
    if row["error"] == "input":
        return BAD_INPUT
    return UNKNOWN if row["verdict"] == "unknown" else DONE
