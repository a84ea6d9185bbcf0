import json

import networkx as nx
import pytest
from hypothesis import given, strategies as st

from bunnyproof import Board, CheckSequence, InputError, read_strategy, write_sequence
from strategies.notation.expand import expand
from strategies.notation.parser import parse
from strategies.notation.plain import plain_rounds
from tests.support import sequences

TWENTY = tuple(range(1, 21))


def reading(text, holes=TWENTY, checks=None):
    return read_strategy(Board.from_graph(nx.empty_graph(holes)), text, checks=checks)


def read(text, holes=TWENTY, checks=None):
    return reading(text, holes, checks).strategy


def brief(sequence):
    """+ joins checks, _ is a wait, and | stands before the cycle."""
    rounds = ["+".join(map(str, checks)) or "_" for checks in sequence]
    if sequence.repeat_from is not None:
        rounds.insert(sequence.repeat_from, "|")
    return " ".join(rounds)


@pytest.mark.parametrize(
    "text",
    [
        "2;3;4;4;3;2",
        "2 | 3 | 4 | 4 | 3 | 2",
        "2\t3\t4\t4\t3\t2",
        "2\r\n3\r\n4\r\n4\r\n3\r\n2\r\n\r\n",
        "2\r3\r4\r4\r3\r2",
        "2 -> 3 --> 4 => 4 → 3 > 2",
        "2–3–4–4–3–2",
        "2-3-4, 4-3-2",
        "2, 3, 4, 4, 3, 2.",
        "2, 3, 4,\n4, 3, 2",
        "2,\n3,\n4,\n4,\n3,\n2,\n",
        "[\n  2,\n  3, 4, 4, 3, 2,\n]",
        "2, 3, 4; 4, 3, 2",
        "2 then 3 THEN 4 then 4, then 3 and then 2",
        "2 THROUGH 4, 4 down to 2",
        "from 2 to 4, then from 4 to 2",
        "2...4, 4…2",
        "2, ..., 4, 4, ..., 2",
        "2..N-16, (n − 16)..2",
        "hole 2, Hole 3, HOLE 4, box 4, door #3, check 2",
        "box 2\nbox 3\nbox 4\nbox 4\nbox 3\nbox 2",
        "Day 1: 2, Day 2: 3, Day 3: 4, Day 4: 4, Day 5: 3, Day 6: 2",
        "NIGHT 1 - 2\nNIGHT 2 - 3\nNIGHT 3 - 4\nNIGHT 4 - 4\nNIGHT 5 - 3\nNIGHT 6 - 2",
        "1. 2\n2. 3\n3. 4\n4. 4\n5. 3\n6. 2",
        "(1) 2\n(2) 3\n(3) 4\n(4) 4\n(5) 3\n(6) 2",
        "- 2\n- 3\n- 4\n- 4\n- 3\n- 2",
        "My plan for 20 holes\n\n2, 3, 4, 4, 3, 2",
        "Plan 7B\n\nround;hole\n1;2\n2;3\n3;4\n4;4\n5;3\n6;2\n",
        "sep=;\nHole;Day;Remark\n2;1;at 9\n3;2;\n\n4;3;\n4;4;turn\n3;5;\n2;6;",
        "hole\n2\n3\n4\n4\n3\n2",
        "day box\n1 2\n2 3\n3 4\n4 4\n5 3\n6 2",
        "| Day | Box |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n| 3 | 4 |\n"
        "| 4 | 4 |\n| 5 | 3 |\n| 6 | 2 |",
        "# there\n2..4,  # and\n4..2 // back",
        '["2", "3", "4", "4", "3", "2"]',
        "[[2], [3], [4], [4], [3], [2]]",
        "2.0, 3.0, 4.0, 4.0, 3.0, 2.0",
        "2, 3, (4) x2, 3, 2",
        "**2, 3, 4, 4, 3, 2**",
        "```\n2, 3, 4, 4, 3, 2\n```",
        r"\(2 \to 3 \to 4 \to 4 \to 3 \to 2\)",
        r"$$\boxed{2, \ldots, 4,\; 4, 3, 2}$$",
        '"2,3,4,4,3,2"',
        "6: 2 3 4 4 3 2",
        "6\n2 3 4 4 3 2\n",
    ],
)
def test_spellings_of_one_sequence(text):
    assert brief(read(text)) == "2 3 4 4 3 2"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2..N-1 by 6", "2 8 14"),
        ("N..1 by 9", "20 11 2"),
        ("2, 5, ..., 14", "2 5 8 11 14"),
        ("N, N-2, ..., 14", "20 18 16 14"),
        ("{1, 3}, {2..4}, wait, {}", "1+3 2+3+4 _ _"),
        ("{1, 3}", "1+3"),
        ("(1, 3)", "1 3"),
        ("1 & 3, 2+4, 1+N", "1+3 2+4 1+20"),
        ("Day 1: 1, 3\nDay 2: wait\nDay 3: 2 and 4", "1+3 _ 2+4"),
        ("2 on the 1st day, 3 on the 2nd day, repeat", "| 2 3"),
        ("round,hole 1,hole 2\n1,1,3\n2,2,", "1+3 2"),
        ('round,holes,remark\n1,"1, 3",good\n2,2,fine', "1+3 2"),
        ("day,hole,result\n1,2,#N/A\n2,3,1", "2 3"),
        ("1, repeat(2, 3)", "1 | 2 3"),
        ("repeat({1, 2})", "| 1+2"),
        ("1, repeat(N-3)", "1 | 17"),
        ("(2, 3) repeat forever", "| 2 3"),
        ("2, 3 and repeat", "| 2 3"),
        ("2, 3 3 times", "2 3 2 3 2 3"),
        ("2..3 twice, then 4", "2 3 2 3 4"),
        ("2 x2, 3 × 2", "2 2 3 3"),
        ("((1) x2, 2) x2", "1 1 2 1 1 2"),
        ("{1, 3} x2", "1+3 1+3"),
        ("{N-19, 1}", "1"),
        ("- **Day 1:** 2\n- **Day 2:** 3", "2 3"),
        ("3\n2\n2\n3", "3 2 2 3"),
        ("2\n3\n...\n5", "2 3 4 5"),
        ("2, 2, 3, 3, ..., 5, 5", "2 2 3 3 4 4 5 5"),
        ("2,2,3,3...5,5", "2 2 3 3 4 4 5 5"),
        ("N, N, N-1, N-1, N-2, ..., 16, 16", "20 20 19 19 18 18 17 17 16 16"),
        ("1, 2, 2, 3, 3, ..., 5, 5, 6", "1 2 2 3 3 4 4 5 5 6"),
        ("1, 2, 4, 5, ..., 10, 11", "1 2 4 5 7 8 10 11"),
        ("1, 9, 2, 8, ..., 4, 6", "1 9 2 8 3 7 4 6"),
        ("2, wait, 3, wait, ..., 5, wait", "2 _ 3 _ 4 _ 5 _"),
        ("{1,2}, {2,3}, ..., {N-16,N-15}", "1+2 2+3 3+4 4+5"),
        ("1 and 3, 1 and 4, ..., 1 and 6", "1+3 1+4 1+5 1+6"),
        ("1..2, 2..3, ..., 4..5", "1 2 2 3 3 4 4 5"),
        ("2, 2, 3, ..., 5, 5, 4, ..., 2", "2 2 3 4 5 5 4 3 2"),
    ],
)
def test_meanings(text, expected):
    assert brief(read(text)) == expected


def test_a_number_above_a_column_is_a_count_only_if_it_is_no_hole():
    assert brief(read("4\n2\n3\n3\n2", holes=(1, 2, 3))) == "2 3 3 2"
    assert brief(read("4\n2\n3\n3\n2", holes=(1, 2, 3, 4))) == "4 2 3 3 2"


@pytest.mark.parametrize(
    "text",
    ["(1, 3), (2, 4)", "[[1, 3], [2, 4]]", "1 3\n2 4", "1,3 2,4", "1. 1, 3\n2. 2, 4", "[1 3\n2 4]"],
)
def test_the_checks_a_round_say_what_a_group_is(text):
    assert brief(read(text, checks=2)) == "1+3 2+4"
    assert brief(read(text, checks=1)) == "1 3 2 4"
    with pytest.raises(InputError, match=r"give --checks with .* give --checks 1"):
        read(text)


@pytest.mark.parametrize(
    ("text", "checks", "expected"),
    [
        ("1, 3; 2, 4", None, "1 3 2 4"),
        ("1, 3; 2, 4", 2, "1+3 2+4"),
        ("{1, 3}, 2; 4", 2, "1+3 2 4"),
        ("1, 3,\n2, 4", 2, "1 3 2 4"),
        ("[1, 3]", 2, "1 3"),
        ("(1, 3) x2", 2, "1 3 1 3"),
        ("[[1, 3], [], [2]]", 2, "1+3 _ 2"),
        ("(1, 2), (2, 3), ..., (4, 5), repeat", 2, "| 1+2 2+3 3+4 4+5"),
        ("2\n1 3", 2, "1 3"),
    ],
)
def test_what_is_no_group(text, checks, expected):
    assert brief(read(text, checks=checks)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1 3, 2 4",
        "1,3, 2,4",
        "1, 3 then 2, 4",
        "(2→3), (3→2)",
        "{1, 3}, {2, 4}\n{1, 3}, {2, 4}",
        "step,position\n1,2,\n2,3,4",
        "when,where\n1,2\n2,3",
        "hole 1,hole 2\n1,3\n2,4",
        "2 3 3 2\n2 3 3 2",
    ],
)
def test_several_checks_a_round_do_not_settle_these(text):
    with pytest.raises(InputError):
        read(text, checks=2)


@pytest.mark.parametrize(
    ("text", "caret_under", "words"),
    [
        ("2–9", "–9", "2..9 or 2, 9"),
        ("2-N-1", "-N-1", "2..N-1"),
        ("N-2+1", "+1", "add, or join"),
        ("2:9", ":9", "2..4"),
        ("2.5", "2.5", "whole number"),
        ("2..9..2", "..2", "two ends"),
        ("2, 3 and 4", "3 and 4", "2, {3, 4} or 2, 3, 4"),
        ("2 3, 4", "2 3, 4", "kinds of separator"),
        ("Day 1: 2 then 3\nDay 2: 4", "2 then 3", "holds only holes"),
        ("Round 1: 2..9\nRound 2: 9..2", "2..9", "a round for each hole"),
        ("Day 1: 2, 3, 3, 2", "2, 3, 3, 2", "comes twice"),
        ("{2, 3, 3, 2}", "{2, 3, 3, 2}", "comes twice"),
        ("2, 3, then 4 forever", " forever", "last part or all"),
        ("Do this twice:\n2, 3", "Do this twice:", "no word of the notation"),
        ("First 2\n\n3, 3, 2", "First 2", "no word of the notation"),
        ("5 holes 2 3", "holes 2 3", "no word of the notation"),
        ("2..1,999, 3", "999, 3", "thousands"),
        ("2..1,000", "000", "thousands"),
        ("1, 2 x3", "x3", "(1, 2) x3"),
        ("1, 2 twice, 3", "twice, 3", "which rounds"),
        ("2, 3; 3, 2 twice", "twice", "which rounds"),
        ("2, 3, repeat twice", "repeat twice", "how often"),
        ("2, 3, ...", "...", "repeat"),
        ("2, 5, ..., 9", "..., 9", "which pattern"),
        ("1, 2, 4, ..., 16", "..., 16", "which pattern"),
        ("2, 2, 3, 3, ..., 6", "..., 6", "which pattern"),
        ("2, 2, ..., 6, 6", "..., 6, 6", "which pattern"),
        ("1, 1, 2, 1, 2, 3, ..., 9", "..., 9", "which pattern"),
        ("2, 2, 3, 4, ..., 5, 8", "..., 5, 8", "which pattern"),
        ("{1,2}, {3,4}, ..., {N-1,N}", "..., {N-1,N}", "which pattern"),
        ("2, ..., 6, 8", "..., 6, 8", "which pattern"),
        ("1, 3, ..., 9, 7, ..., 1", "..., 1", "which stride"),
        ("2,3,#DIV/0!,4", "#DIV/0!,4", "missing value"),
        ("2\n####\n4", "####", "missing value"),
        ("NaN\n2\n3", "NaN", "missing value"),
        ("5: 2 3 4 4 3 2", "5: 2 3 4 4 3 2", "5 rounds, but 6 follow"),
        ("Day 1: 2, Day 3: 4", "Day 3: 4", "round number 2"),
        ("2..9 by 0", "0", "stride"),
        ("2, maybe 3, 4", "maybe 3, 4", "no word of the notation"),
        ("swep", "swep", "is it sweep?"),
        ("2N", "2N", "2*N"),
        ("2(N-1)", "(N-1)", "2*N"),
        ("Day 1: -1\nDay 2: 3", "-1", "hole -1"),
        ("2..N//2, 3", "/2, 3", "division or a comment"),
        ("(N+1) // 2", "/ 2", "division or a comment"),
        ("(2, 3", "", "not closed"),
        ("2, 3]", "]", "closes nothing"),
        ("1" * 30, "1" * 30, "digits"),
        ("(" * 33, "(", "nest"),
    ],
)
def test_refusals_point_at_the_spot(text, caret_under, words):
    with pytest.raises(InputError) as refusal:
        read(text)
    cause, line, caret = str(refusal.value).split("\n")
    assert words in cause
    assert line[caret.index("^") :].strip() == caret_under.strip()


@pytest.mark.parametrize(
    "text",
    ["2,,3", "2, , 3", ",2,3", "2;;3", "2\t\t3", '"2","","3"', "2\n\n3", "day,hole\n1,\n2,3"],
)
def test_an_empty_cell_is_refused(text):
    with pytest.raises(InputError, match="write wait"):
        read(text)


def test_a_round_wider_than_the_game_is_refused():
    with pytest.raises(InputError, match="round 2 has 3 checks"):
        read("1, {1..3}", checks=2)


def test_what_is_set_aside_is_reported():
    notes = " ".join(reading("My plan\nDay 1: box 2\nDay 2: box 3").notes)
    assert "My plan" in notes and "Day 1" in notes


def test_ranges_turn_round_on_small_boards():
    assert brief(read("3..N-1", (1, 2, 3))) == "3 2"


def test_named_holes():
    holes = ("New York", "São Paulo", "York", "a-b", "N", "wait", 7, "001")
    text = 'new york → São Paulo → York → a-b → N → "wait" → 7 → 001'
    assert read(text, holes).rounds == tuple((hole,) for hole in holes)
    with pytest.raises(InputError, match="a hole here too"):
        read("York, wait", holes)
    with pytest.raises(InputError, match='"Yorks" is no hole'):
        read("Yorks\nYork", holes)
    with pytest.raises(InputError, match="one hole or several"):
        read("New York", (*holes, "New"))


def test_marks_in_the_names_of_holes_are_not_markup():
    holes = ("$a$", "**b**", "c,d", "c", "d", "NA", "1st", "Room # 1")
    text = '"$a$", "**b**", NA, 1st, Room # 1'
    assert brief(read(text, holes)) == "$a$ **b** NA 1st Room # 1"
    assert read('"c,d"', holes).rounds == (("c,d",),)
    assert brief(read("['d', 'c']", holes)) == "d c"
    with pytest.raises(InputError, match="no hole is named"):
        read('"d c"', holes)


def test_an_ellipsis_keeps_the_stride_of_named_letters():
    assert brief(read("a, c, ..., g", tuple("abcdefg"))) == "a c e g"


@given(st.data())
def test_an_ellipsis_gives_the_pattern_that_it_cut_short_or_is_refused(data):
    block = data.draw(st.lists(st.integers(40, 44), min_size=1, max_size=4))
    step = data.draw(st.sampled_from([-3, -2, -1, 1, 2, 3]))
    holes = [hole + turn * step for turn in range(data.draw(st.integers(5, 9))) for hole in block]
    shown = data.draw(st.integers(2 * len(block), 3 * len(block)))
    text = ", ".join(map(str, [*holes[:shown], "...", *holes[-len(block) :]]))
    try:
        sequence = read(text, tuple(range(1, 100)))
    except InputError:
        assert len(block) > 1
    else:
        assert [hole for (hole,) in sequence] == holes


def test_a_huge_count_is_refused_before_it_is_built():
    with pytest.raises(InputError, match="10,000,000 rounds"):
        read("((1..N) x100000) x100000")


def test_a_long_chain_of_conditions_is_refused():
    with pytest.raises(InputError, match="nest deeper"):
        read("2 if N is even else " * 1500 + "3")


def test_ranges_are_folded():
    sweep = CheckSequence(tuple((hole,) for hole in [*range(2, 100), *range(99, 1, -1)]))
    assert write_sequence(sweep) == "2..99, 99..2"


AWKWARD = [
    *("wait", "repeat", "N", "NA", "**a**", "x2", "to", "sweep", "fastest", "a b", 'q"', "\n"),
    *("#", "A", "a", "2x", "é", "box", "007"),
]


@given(st.data())
def test_what_is_written_reads_back(data):
    name = st.integers(-3, 12) | st.sampled_from(AWKWARD)
    holes = tuple(data.draw(st.lists(name, min_size=1, max_size=14, unique=True)))
    sequence = data.draw(sequences(holes, most_rounds=12, most_checks=3))
    assert read(write_sequence(sequence, holes), holes) == sequence


def each_round(template, inner, outer):
    def spell(rounds):
        holes = (inner.join(map(str, checks)) for checks in rounds)
        return outer.join(template.format(at=at, holes=each) for at, each in enumerate(holes, 1))

    return spell


SPELLINGS = [
    json.dumps,
    *(each_round("{{{holes}}}", ", ", outer) for outer in (", ", " ", "\n", "; ")),
    *(each_round("{holes}", " and ", outer) for outer in (", ", "\n", " then ")),
    *(each_round("{holes}", inner, "\n") for inner in (" ", ",", ", ", "\t")),
    each_round("{holes}", ",", " "),
    each_round("{holes}", ", ", "; "),
    each_round("({holes})", ", ", ", "),
    each_round("[{holes}]", ", ", "\n"),
    each_round("Day {at}: {holes}", ", ", "\n"),
    each_round("{at}. {holes}", " ", "\n"),
    lambda rounds: "round\thole\n" + each_round("{at}\t{holes}", " ", "\n")(rounds),
]
ROUNDS = st.lists(
    st.lists(st.integers(1, 20), min_size=1, max_size=3, unique=True), min_size=3, max_size=7
)


@pytest.mark.parametrize("spell", SPELLINGS)
@given(rounds=ROUNDS)
def test_every_spelling_comes_back_the_same_or_is_refused(spell, rounds):
    try:
        sequence = read(spell(rounds), checks=max(map(len, rounds)))
    except InputError:
        assert max(map(len, rounds)) > 1
    else:
        assert list(map(list, sequence)) == rounds


PLAIN_PIECES = ["2", "3", "17", "N", "N-1", "wait", "{2, 3}", "[2]", "[2, 3]", "[]", "2 3", "4..N"]


@given(
    st.lists(st.sampled_from(PLAIN_PIECES), min_size=2, max_size=3),
    st.sampled_from([", ", ",", " ", "\n", ",\n"]),
    st.sampled_from(["{}", "[{}]"]),
    st.sampled_from([None, 1, 2]),
)
def test_the_short_cut_reads_as_the_parser_does(pieces, separator, template, checks):
    for text in (separator.join(pieces), separator.join(pieces[:1] * 3)):
        text = template.format(text)
        rounds = plain_rounds(text, 20, checks, most_checks=100)
        if rounds is not None:
            assert expand(parse(text, TWENTY, checks), TWENTY).rounds == tuple(rounds)


def test_only_a_plain_list_may_be_very_long():
    text = f",{' ' * 1000}".join(["12", "13"] * 1000)
    assert len(read(text)) == 2000
    with pytest.raises(InputError, match="not a plain list"):
        read(f"{text}, repeat")


@pytest.mark.parametrize("name", ["sweep", "argmax", "Random"])
def test_a_lone_hole_that_is_named_like_a_strategy_is_written_in_braces(name):
    assert write_sequence(CheckSequence(((name,),)), (name, "b")) == "{" + name + "}"
