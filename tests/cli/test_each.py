"""bunny verify --each: a class's sequences, in a text file or a spreadsheet."""

import csv
import io
import re
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, bunny

WINNER = [[2], [3], [4], [4], [3], [2]]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mark(file, text, *options, board=5):
    Path(file).write_text(text)
    return bunny("verify", board, "--each", file, *options)


def test_the_example_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    text, shown = re.findall(r"```text\n(.*?)```", manual, re.S)
    outcome = mark("class.txt", text)
    assert outcome.code == 1 and outcome.out.startswith(shown)


def test_two_halves_of_a_solution_both_fail():
    answer = mark("class.txt", "2,3,4\n\n4,3,2\n", "--json").json
    marks = [(entry["line"], entry["verdict"]) for entry in answer["sequences"]]
    assert marks == [(1, "refuted"), (3, "refuted")]


@pytest.mark.parametrize("text", ["2,3,4\n4,3,2\n", "2\t3\t4\n4\t3\t2\n", "234\n432\n"])
def test_lines_that_may_be_several_answers_are_refused_and_point_to_each(text):
    Path("class.txt").write_text(text)
    for command in (["verify", 5], ["verify", "5..6"], ["odds", 5]):
        outcome = bunny(*command, "@class.txt")
        assert outcome.code == 2 and "bunny verify BOARD --each class.txt" in outcome.err


@pytest.mark.parametrize(
    "text", ["2\n3\n4\n", "2, 3, 4,\n4, 3, 2\n", "# mine\n2, 3, 4\n", "[\n2, 3, 4, 4\n]\n"]
)
def test_one_sequence_on_several_lines_gets_no_hint(text):
    Path("one.txt").write_text(text)
    assert "--each" not in bunny("verify", 5, "@one.txt").prose


@pytest.mark.parametrize(
    ("file", "text"),
    [("class.csv", 'Name,Sequence\nAda,"2,3,4"\n'), ("class.txt", "Ada: 2 3 4\nBen: 4 3 2\n")],
)
def test_a_class_given_as_one_strategy_points_to_each(file, text):
    Path(file).write_text(text)
    outcome = bunny("verify", 5, f"@{file}")
    assert outcome.code == 2 and f"--each {file}" in outcome.err


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", "7: 2 3 4 4 3 2"),
        ("a.csv", 'Name,Sequence\n7,"2,3,4,4,3,2"\n'),
        ("a.csv", "Name,Sequence\n7,2,3,4,4,3,2\n"),
        ("a.csv", "Your answer;Pupil\n2,3,4,4,3,2;7\n;\n"),
        ("a.csv", "Timestamp,Student ID,Student answer,Mark\n9:05,7,234432,1\n"),
        ("a.tsv", "ID\t1\t2\t3\t4\t5\t6\t7\n7\t2\t3\t4\t4\t3\t2\t\n"),
        ("a.CSV", "Name,Day 1,Day 2,Day 3,Day_4,Day 5,Day 6 (last)\n7,2,3,4,4,3,2\n"),
        ("a.csv", 'Class 7B\nName,Sequence\n7,"2,3,4,4,3,2"\n'),
        ("a.csv", "sep=;\nName;Sequence\n7;2,3,4,4,3,2\n"),
        ("a.txt", "ID\tSequence\n7\t2,3,4,4,3,2\n"),
        ("a.txt", "Name,Sequence\n7,2,3,4,4,3,2\n"),
        ("a.txt", "# class 5: row 2\n7: 2 3 4 4 3 2\n// 8: 2 3\n"),
        ("a.csv", "Name, first;Answer\n7;2,3,4,4,3,2\n"),
        ("a.csv", "Name;Your sequence (like 1, 2, 3)\n7;2,3,4,4,3,2\n"),
        ("a.csv", "student_id,Correct answer,Answer,Sequence length\n7,1,234432,6\n"),
        ("a.csv", "Name,Your answer,Points - Your answer,Your answer [Feedback]\n7,234432,1,ok\n"),
    ],
)
def test_a_pupils_number_is_never_taken_for_a_hole(file, text):
    outcome = mark(file, text, "--json")
    (entry,) = outcome.json["sequences"]
    assert (outcome.code, entry["name"], entry["sequence"]) == (0, "7", WINNER)


@pytest.mark.parametrize("heading", ["Explain your answer", "Why does your strategy work?"])
def test_a_question_about_the_answer_is_not_marked_as_the_answer(heading):
    form = f'Name,Which holes?,{heading}\nBen,"2,2,3,3,4,4",2 3 4 4 3 2\n'
    refusal = mark("a.csv", form)
    assert refusal.code == 2 and "Give --column" in refusal.err and not refusal.out
    assert mark("a.csv", form, "--column", "Which holes?").code == 1


def test_a_long_heading_will_do_if_no_other_column_could_hold_the_sequences():
    assert mark("a.csv", "Name,Write your sequence here\nAda,234432\n").code == 0


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_unknown_headings_in_quotes_are_refused_as_unknown_headings(delimiter):
    export = '"Last name"|"Response 1"\nAda|"2,3,4,4,3,2"\n'.replace("|", delimiter)
    assert "--name-column and --column" in mark("a.csv", export).err
    assert 'no row of headings with "Response"' in mark("a.csv", export, "--column", "Response").err
    assert mark("a.csv", export, "--column", "Response 1").code == 0


def test_a_column_that_is_not_used_is_named():
    outcome = mark("a.csv", "Name,Sequence,Mark\nAda,234432,1\n")
    assert 'the column "Mark" is set aside' in outcome.prose
    assert 'the sequences are those under "Sequence"' in outcome.prose


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("2 3 # was: 2 3 4 4 3 2", ["refuted"]),
        ("1 1, or else: 2 3 4 4 3 2", [None]),
        ("repeat: 2 3 4\nRepeat Offenders: 2 3 4", [None, "refuted"]),
        ("2\t3 4 4 3 2", [None]),
        ("Ada: 1, 1, 1,\n2, 3, 4, 4, 3, 2", [None, None]),
        ("Ada:\n2, 3, 4, 4, 3, 2", [None, None]),
        ("Team #1: 2 3 4 4 3 2\n#2: 2 3\n2\t3\t4\t4\t3\t2", ["proved", "refuted", "proved"]),
    ],
)
def test_a_name_and_its_holes_are_not_mixed_up(text, verdicts):
    answer = mark("a.txt", text, "--json").json
    assert [entry["verdict"] for entry in answer["sequences"]] == verdicts


def test_lines_that_may_be_numbered_are_refused():
    assert "begin with 1, 2, 3" in mark("a.txt", "1 2 3\n2 4 4\n3 2 2\n").err
    assert mark("a.txt", "1 2 3\n2 4 4\n2 2 2\n").code == 1


def test_a_row_of_several_lines_is_known_by_its_first():
    answer = mark("a.csv", 'Name,Answer\nAda,"2\n3"\n\nBen,4\n', "--json").json
    assert [entry["line"] for entry in answer["sequences"]] == [2, 5]


def test_a_cell_under_a_round_is_one_round():
    text = 'Name,Round 1,Round 2,Round 3\nAda,"2, 4",wait,"{2, 4}"\n'
    (entry,) = mark("a.csv", text, "--checks", 2, "--json").json["sequences"]
    assert entry["sequence"] == [[2, 4], [], [2, 4]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,3,4\n2,4,3,2\n", "row of headings"),
        ("Ada,2,3,4\n", "row of headings"),
        ("Team red,2,3,4\nTeam blue,4,3,2\n", "not numbered 1, 2, 3"),
        ("Name,Answer 1,Answer 2\nAda,2,3\n", 'under "Answer 1" or under "Answer 2"'),
        ('Name,Sequence\nAda,"2,3\nBen,4\n', "is not a row of a table"),
        ("Name,Answer key,Response\nAda,234432,123\n", "row of headings"),
        ("Name,Round 1,Round 2,Round three\nBen,1,2,2\n", 'is "Round three" a round?'),
        ("Name,Sequence\n", "holds no sequence"),
        ("", "holds no sequence"),
    ],
)
def test_a_spreadsheet_that_could_be_misread_is_refused(text, cause):
    outcome = mark("a.csv", text)
    assert (outcome.code, outcome.out) == (2, "") and cause in outcome.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,1,2,3,4,5,6\nBen,2,,4\nAda,2,3,4,4,3,2\n", "is empty"),
        ("Name,1,2,3,4,5,6\nBen,2,-,4\nAda,2,3,4,4,3,2\n", "is empty"),
        ("Name,1,2,3,4,5,6,\nBen,1,2,3,4,4,3,2\nAda,2,3,4,4,3,2,\n", "more cells"),
        ('Name,Answer,\nBen,"2,3,4,4,3",2\nAda,234432,\n', "more cells"),
        ("Name,Answer,Mark\nBen,2,3,4\nAda,234432\n", "more cells"),
        ("Name,Answer\nBen,sweep\nAda,234432\n", "in the catalog"),
        ("Name,Answer\nBen,Fastest\nAda,234432\n", "in the catalog"),
        ("Name,Answer\nBen,(1 2 3) x3000000\nAda,234432\n", "10,000 rounds"),
        ("Name,Answer\nBen\nAda,234432\n", "the strategy is empty"),
        ("Name,Answer\nBen,0 1 2 3 3 2 1\nAda,234432\n", "hole 0"),
        ("Name,Answer\nBen,@a.csv\nAda,234432\n", "@"),
        ('Name,Answer\nBen,"{2,4},{2,4}"\nAda,234432\n', "2 checks"),
    ],
)
def test_a_row_that_cannot_be_read_does_not_hold_up_the_others(text, cause):
    outcome = mark("a.csv", text, "--json")
    assert [entry["verdict"] for entry in outcome.json["sequences"]] == [None, "proved"]
    assert outcome.json["verdict"] == "unknown"
    assert outcome.code == 2 and "line 2 (Ben) is not read" in outcome.err and cause in outcome.err


def test_the_rules_and_the_deadline_hold_for_all():
    text = "Ada: 2 3 4 4 3 2\nBen: 1 2 3 4 4 3 2\n"
    assert mark("a.txt", text).code == 0
    assert "1 proved, 1 refuted" in mark("a.txt", text, "--within", 6).out
    assert "2 refuted" in mark("a.txt", text, "--bunny", "stay").out


def test_a_name_cannot_steer_the_terminal():
    outcome = mark("a.txt", "A\x1b[2J: 2 3\nB\x1b[2J: 9\n")
    assert "A\\x1b[2J" in outcome.out and "\x1b" not in outcome.out + outcome.err


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"234432\n234\n")))
    assert "1 proved, 1 refuted" in bunny("verify", 5, "--each", "-").out


@pytest.mark.parametrize("more", [["sweep"], ["--explain"], ["--proof", "p.json"]])
def test_what_is_for_one_strategy_is_refused(more):
    outcome = mark("a.txt", "234432\n", *more)
    assert (outcome.code, outcome.out) == (2, "")


def test_a_workbook_must_be_saved_as_csv():
    outcome = mark("class.xlsx", "PK")
    assert outcome.code == 2 and "save its sheet as a CSV file" in outcome.err


def test_the_table_says_why_a_row_is_not_read_and_points_out_a_name_that_stands_twice():
    outcome = mark("a.txt", "Ada: sweep\nBen: 234432\nada: 2 3\n")
    assert re.search("Ada +not read +this is the name of a strategy", outcome.out)
    assert 'the name "Ada" stands more than once, in lines 1, 3' in outcome.prose


EXPORT = "Email address,Grade,Response 1\n=ada@example.org,1,234432\nben@example.org,0,2 3\n"


def test_the_columns_of_a_course_system_are_named_and_the_marks_come_as_csv():
    assert "--name-column and --column" in mark("a.csv", EXPORT).err
    columns = ["--column", "response 1", "--name-column", "Email address"]
    outcome = mark("a.csv", EXPORT, *columns, "--csv")
    rows = list(csv.DictReader(io.StringIO(outcome.out)))
    assert [(row["name"], row["verdict"], row["rounds"]) for row in rows] == [
        ("'=ada@example.org", "proved", "6"),
        ("ben@example.org", "refuted", ""),
    ]


def test_rows_past_the_time_limit_are_unknown():
    outcome = mark("a.txt", "Ada: 234432\nBen: 2 3\n", "--time-limit", "1e-9", "--json")
    assert outcome.code == 3
    assert [entry["verdict"] for entry in outcome.json["sequences"]] == ["unknown", "unknown"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("class.txt", "Ada: 2 3 4\n     4 3 2\n"),
        ("class.csv", "Name,Sequence,,,Mark\nAda,2,3,4,A\n"),
        ("class.csv", "Name,Day 1,Day 2,,Mark\nAda,2,3,4,A\n"),
    ],
)
def test_a_part_of_an_answer_is_not_marked_as_the_whole(file, text):
    outcome = mark(file, text, "--json")
    assert outcome.code == 2
    assert {entry["verdict"] for entry in outcome.json["sequences"]} == {None}
