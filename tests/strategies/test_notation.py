import pytest
from hypothesis import given, strategies as st

from strategies.errors import InputError
from strategies.notation.expand import expand
from strategies.notation.parser import parse
from strategies.notation.plain import plain_rounds
from strategies.notation.writer import write_sequence
from strategies.sequence import CheckSequence
from tests.support import sequences

TWENTY = tuple(range(1, 21))


def read(text, holes=TWENTY, checks=None):
    return expand(parse(text, holes, checks), holes, checks)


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
        "2/3/4/4/3/2",
        "2\t3\t4\t4\t3\t2",
        "2\r\n3\r\n4\r\n\r\n4\r\n3\r\n2\r\n",
        "2\r3\r4\r4\r3\r2",
        "2 -> 3 --> 4 -> 4 -> 3 -> 2",
        "2=>3=>4=>4=>3=>2",
        "2 > 3 > 4 > 4 > 3 > 2",
        "2 ⇒ 3 ⇒ 4 ⇒ 4 ⇒ 3 ⇒ 2",
        "2–3–4–4–3–2",
        "2 — 3 — 4 — 4 — 3 — 2",
        "2.3.4.4.3.2",
        "2-3-4, 4-3-2",
        "2, 3, 4, 4, 3, 2.",
        "2, 3, 4, 4, 3, and 2",
        "2, 3, 4,\n4, 3, 2",
        "2 3 4; 4 3 2",
        "2 then 3 THEN 4 then 4 then 3 and then 2",
        "2 THROUGH 4, 4 down to 2",
        "from 2 to 4, then from 4 to 2",
        "2...4, 4…2",
        "2, ..., 4, 4, ..., 2",
        "2..N-16, (n − 16)..2",
        "hole 2, Hole 3, HOLE 4, hole 4, hole 3, hole 2",
        "burrow 2 → burrow 3 → burrow 4 → burrow 4 → burrow 3 → burrow 2",
        "H2 H3 H4 H4 H3 H2",
        "door #2, door #3, door #4, door #4, door #3, door #2",
        "Tag 1: 2, Tag 2: 3, Tag 3: 4, Tag 4: 4, Tag 5: 3, Tag 6: 2",
        "NIGHT 1 - 2\nNIGHT 2 - 3\nNIGHT 3 - 4\nNIGHT 4 - 4\nNIGHT 5 - 3\nNIGHT 6 - 2",
        "Day 1: open box 2.\nDay 2: open box 3.\nDay 3: open box 4.\n"
        "Day 4: open box 4.\nDay 5: open box 3.\nDay 6: open box 2.",
        "1. 2\n2. 3\n3. 4\n4. 4\n5. 3\n6. 2",
        "1) 2\n2) 3\n3) 4\n4) 4\n5) 3\n6) 2",
        "Mon: 2\nTue: 3\nWed: 4\nThu: 4\nFri: 3\nSat: 2",
        "- 2\n- 3\n- 4\n- 4\n- 3\n- 2",
        "* 2\n* 3\n* 4\n* 4\n* 3\n* 2",
        "My plan for 20 holes\n\nround;hole\n1;2\n2;3\n3;4\n4;4\n5;3\n6;2\n",
        "hole\n2\n3\n4\n4\n3\n2",
        "hole\tday\tremark\n2\t1\tat 9\n3\t2\n4\t3\n4\t4\tturn\n3\t5\n2\t6",
        "day box\n1 2\n2 3\n3 4\n4 4\n5 3\n6 2",
        "| Day | Box |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n| 3 | 4 |\n"
        "| 4 | 4 |\n| 5 | 3 |\n| 6 | 2 |",
        "# there\n2..4  # and\n4..2 // back",
        "strategy = [2, 3, 4, 4, 3, 2]",
        '["2", "3", "4", "4", "3", "2"]',
        "[[2], [3], [4], [4], [3], [2]]",
        "2.0, 3.0, 4.0, 4.0, 3.0, 2.0",
        "2, 3, (4) x2, 3, 2",
        "**2, 3, 4, 4, 3, 2**",
        "*2, 3, 4, 4, 3, 2*",
        "__2, 3, 4__, **4**, 3, 2",
        "> 2, 3, 4, 4, 3, 2",
        "$2, 3, 4, 4, 3, 2$",
        r"\(2 \to 3 \to 4 \to 4 \to 3 \to 2\)",
        r"$$\boxed{2, \ldots, 4,\; 4, 3, 2}$$",
        '"2,3,4,4,3,2"',
        "“2 3 4 4 3 2”.",
        "6: 2 3 4 4 3 2",
        "6 days: 2, 3, 4, 4, 3, 2",
        "6\n2 3 4 4 3 2\n",
        "+ 2\n+ 3\n+ 4\n+ 4\n+ 3\n+ 2",
        "(1) 2\n(2) 3\n(3) 4\n(4) 4\n(5) 3\n(6) 2",
        "1st: 2, 2nd: 3, 3rd: 4, 4th: 4, 5th: 3, 6th: 2",
        "2nd hole, 3rd hole, 4th hole, fourth hole, third hole, second hole",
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
        ("[[1, 3], [], [2]]", "1+3 _ 2"),
        ("{1, 3}", "1+3"),
        ("(1, 3)", "1 3"),
        ("1 & 3, 2+4", "1+3 2+4"),
        ("Day 1: 1, 3\nDay 2: wait\nDay 3: 2 and 4", "1+3 _ 2+4"),
        ("round,first,second\n1,1,3\n2,2,\nrepeat", "| 1+3 2"),
        ("round,holes,remark\n1,{1,3},good\n2,2,fine", "1+3 2"),
        ("1, repeat(2, 3)", "1 | 2 3"),
        ("repeat({1, 2})", "| 1+2"),
        ("1, repeat(N-3)", "1 | 17"),
        ("1, then repeat: 2, 3", "1 | 2 3"),
        ("(2, 3) repeat forever", "| 2 3"),
        ("2, 3 and repeat", "| 2 3"),
        ("2, 3 3 times", "2 3 2 3 2 3"),
        ("2..3 twice, then 4", "2 3 2 3 4"),
        ("2 x2, 3 × 2", "2 2 3 3"),
        ("((1) x2, 2) x2", "1 1 2 1 1 2"),
        ("{1, 3} x2", "1+3 1+3"),
        ("{N-19, 1}", "1"),
        ("2-3", "2 3"),
        ("Day 1 -2\nDay 2:-3", "2 3"),
        ("19..N // 2 rounds", "19 20"),
        ("2, 3 // 2", "2 3"),
        ("1 - 2\n2 - 3\n3 - 4", "2 3 4"),
        ("seq = [2, 3]", "2 3"),
        ("2..6 step 2", "2 4 6"),
        ("2, ..., 4, 5, 5, ..., 3", "2 3 4 5 5 4 3"),
        ("Tag 1: 1, 3\nTag 2: 2, 4, repeat", "| 1+3 2+4"),
        ("Day 1: 1, 2, 3", "1+2+3"),
        ("2;3 twice", "2 3 2 3"),
        ("2\n3\ntwice", "2 3 2 3"),
        ("day,hole,result\n1,2,0\n2,3,1", "2 3"),
        ("day,hole,result\n1,2,#N/A\n2,3,1", "2 3"),
        ("#TODO\n2, 3  #N is 20", "2 3"),
        ("2 *2, 3 *2", "2 2 3 3"),
        ("- **Day 1:** 2\n- **Day 2:** 3", "2 3"),
        ("- [ ] 2\n- [x] 3", "2 3"),
        ("1. Day 1: 2\n2. Day 2: 3, 4", "2 3+4"),
        ("First day: 2\nSecond day: 3", "2 3"),
        ("first box 2, second box 3", "2 3"),
        ("On day 1 check 2\nOn day 2 check 3", "2 3"),
        ("Open 1 on the first day\nOpen 2 on the second day, repeat", "| 1 2"),
        ("3\n2\n2\n3", "3 2 2 3"),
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
        ("2,4,6...10", "2 4 6 8 10"),
        ("2, 2, 3, ..., 5, 5, 4, ..., 2", "2 2 3 4 5 5 4 3 2"),
        ("2, 3, 2, 3, ..., 5", "2 3 2 3 4 5"),
    ],
)
def test_meanings(text, expected):
    assert brief(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "caret_under", "words"),
    [
        ("2–9", "–9", "2..9 or 2, 9"),
        ("2-2", "-2", "2..2 or 2, 2"),
        ("2-N-1", "-N-1", "2..N-1"),
        ("2:9", ":9", "2..4"),
        ("2.5", ".5", "whole number"),
        ("2..9..2", "..2", "once or twice"),
        ("2, 3 and 4", "and 4", "{3, 4} or 3, 4"),
        ("2, 3 and 3, 2", "and 3, 2", "{3, 3} or 3, 3"),
        ("1 3; 2 4", "1 3; 2 4", "--checks"),
        ("(2→3), (3→2)", "2→3), (3→2)", "a round for each hole"),
        ("Day 1: 2 then 3\nDay 2: 4", "2 then 3", "a round for each hole"),
        ("Pass 1: 2, 3, 4\nPass 2: 4, 3, 2", "2, 3, 4", "a round for each hole"),
        ("Try 1: 2, 3, 3, 2", "2, 3, 3, 2", "a round for each hole"),
        ("2\n3\n4 twice", "twice", "which rounds"),
        ("2, 3, then 4 forever", "forever", "last part or all"),
        ("Day 1: 2\nDay 2: 3 forever", "forever", "last part or all"),
        ("Do this twice:\n2, 3", "Do this twice:", "unknown word"),
        ("First 2\n\nThen 3, 3, 2", "First 2", "unknown word"),
        ("5 holes: 2, 3", "5 holes: 2, 3", "count or a hole"),
        ("1. 2, 2. 3", ". 2, 2. 3", "whole number"),
        ("even 2..8", "even 2..8", "2..8 by 2"),
        ("2..1,999, 3", "999, 3", "thousands"),
        ("(2..4), (4..2)", "2..4), (4..2)", "{2..4}"),
        ("{2, 3, 3, 2}", "{2, 3, 3, 2}", "twice"),
        ("1, 2 x3", "x3", "(1, 2) x2"),
        ("1, 2 twice, 3", "twice, 3", "which rounds"),
        ("2, 3, repeat 3", "repeat 3", "how often"),
        ("2, 3, repeat twice", "repeat twice", "how often"),
        ("1, (2, 3) repeat", "repeat", "repeat(2, 3)"),
        ("repeat(1), 2", "2", "nothing can follow"),
        ("2, 3, ...", "...", "repeat"),
        ("2, 5, ..., 9", "..., 9", "by 3"),
        ("1, 2, 4, ..., 16", "..., 16", "evenly"),
        ("2, 2, 3, 3, ..., 6", "..., 6", "which pattern"),
        ("2, 2, ..., 6, 6", "..., 6, 6", "which pattern"),
        ("1, 2, 1, 2, ..., 2", "..., 2", "which pattern"),
        ("1, 1, 2, 1, 2, 3, ..., 9", "..., 9", "which pattern"),
        ("2, wait, 3, ..., 6", "..., 6", "which pattern"),
        ("B, B, C, C, ..., F, F", "..., F, F", "which pattern"),
        ("2, 2, 3, 4, ..., 5, 8", "..., 5, 8", "which pattern"),
        ("{1,2}, {3,4}, ..., {N-1,N}", "..., {N-1,N}", "which pattern"),
        ("1 2; 2 3; ...; 7 8", "...; 7 8", "each group one round"),
        ("2, ..., 6, 8", "..., 6, 8", "which stride"),
        ("1, 3...7", "...7", "which stride"),
        ("2,3,#DIV/0!,4", "#DIV/0!,4", "spreadsheet"),
        ("2\n#¡VALOR!\n4", "#¡VALOR!", "spreadsheet"),
        ("NaN\n2\n3", "NaN", "missing value"),
        ("2\n-\n3", "-", "wait"),
        ("5: 2 3 4 4 3 2", "5: 2 3 4 4 3 2", "5 rounds, but the text has 6"),
        ("2 on the 1st day, 3 on the 3rd day", "3rd day", "round number 2"),
        ("Do this until it turns up:\n2, 3", "until it turns up:", "unknown word"),
        ("~~2~~, 3", "~~2~~, 3", "expected a hole"),
        ("2..9 by 0", "0", "stride"),
        ("2, maybe 3, 4", "maybe 3, 4", "label"),
        ("range(2, 9)", "range(2, 9)", "unknown word"),
        ("swep", "swep", "is it sweep?"),
        ("2N", "2N", "hole 40"),
        ("2k", "2k", "a formula such as"),
        ("2, -3", "-3", "hole -3"),
        ("Day 1: -1\nDay 2: 3", "-1", "hole -1"),
        ("day,hole\n1,3\n2,-1", "-1", "hole -1"),
        ("1. 3\n2. -1", "-1", "hole -1"),
        ("2..N//2, 3", "//2, 3", "division or a comment"),
        ("(N+1) // 2", "// 2", "division or a comment"),
        ("i//2 for i in 2..5", "//2 for i in 2..5", "division or a comment"),
        ("2//3", "//3", "division or a comment"),
        ("2..1,000", "000", "thousands"),
        ("Day 1: 2, Day 3: 4", "3: 4", "round number 2"),
        ("(2, 3", "(2, 3", "closes"),
        ("2, 3]", "]", "closes nothing"),
        ("2, $", "$", "expected a hole"),
        ("1" * 30, "1" * 30, "digits"),
        ("(" * 33, "(", "nest"),
    ],
)
def test_refusals_point_at_the_spot(text, caret_under, words):
    with pytest.raises(InputError) as refusal:
        read(text)
    cause, line, caret = str(refusal.value).split("\n")
    assert words in cause
    assert line[caret.index("^") :] == caret_under


def test_the_checks_a_round_settle_what_a_row_is():
    assert brief(read("1 3\n2 4", checks=2)) == "1+3 2+4"
    assert brief(read("1 3\n2 4", checks=1)) == "1 3 2 4"


def test_a_round_wider_than_the_game_is_refused():
    with pytest.raises(InputError, match="round 2 has 3 checks"):
        read("1, {1..3}", checks=2)


def test_what_is_dropped_is_reported():
    notes = parse("My plan\nDay 1: den 2\nDay 2: den 3", TWENTY).notes
    assert [word for word in ("My plan", "day", "den") if word not in " ".join(notes)] == []


def test_ranges_turn_round_on_small_boards():
    assert brief(read("3..N-1", (1, 2, 3))) == "3 2"


def test_named_holes():
    holes = ("New York", "São Paulo", "York", "a-b", "N", "wait", 7)
    text = 'new york → São Paulo → York → a-b → N → "wait" → 7'
    assert read(text, holes).rounds == tuple((hole,) for hole in holes)
    with pytest.raises(InputError, match="a hole here too"):
        read("York, wait", holes)
    with pytest.raises(InputError, match='no hole is named "Yorks"'):
        read("Yorks\nYork", holes)


def test_marks_in_the_names_of_holes_are_not_markup():
    holes = ("$a$", "**b**", "c,d", "c", "d", "NA", "1st")
    assert brief(read('"$a$", "**b**", NA, 1st', holes)) == "$a$ **b** NA 1st"
    assert read('"c,d"', holes).rounds == (("c,d",),)
    assert brief(read('"d,c"', holes)) == "d c"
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


def test_ranges_are_folded():
    sweep = CheckSequence(tuple((hole,) for hole in [*range(2, 100), *range(99, 1, -1)]))
    assert write_sequence(sweep) == "2..99, 99..2"


AWKWARD = [
    "wait",
    "repeat",
    "N",
    "NA",
    "**a**",
    "x2",
    "to",
    "sweep",
    "a b",
    'q"',
    "\n",
    "#",
    "A",
    "a",
    "2x",
    "é",
]


@given(st.data())
def test_what_is_written_reads_back(data):
    name = st.integers(-3, 12) | st.sampled_from(AWKWARD)
    holes = tuple(data.draw(st.lists(name, min_size=1, max_size=14, unique=True)))
    sequence = data.draw(sequences(holes, most_rounds=12, most_checks=3))
    assert read(write_sequence(sequence, holes), holes) == sequence


@pytest.mark.parametrize("template", ["{}", "[{}]"])
@pytest.mark.parametrize("separator", [", ", "\n", " ", ";"])
def test_the_short_cut_reads_as_the_parser_does(template, separator):
    text = template.format(separator.join(str(1 + n * n % 20) for n in range(6000)))
    assert tuple(plain_rounds(text)) == read(text).rounds
    assert plain_rounds(text.replace(separator, ",,", 1)) is None


@pytest.mark.parametrize(
    ("text", "checks", "expected"),
    [
        ("4, 9,\n2,\n7, 1", 3, "4 9 2 7 1"),
        (f"1, (4, 9,\n{' ' * 14}2, 7) x2", 2, "1 4 9 2 7 4 9 2 7"),
        ("1, 3,\n2, 4", 2, "1+3 2+4"),
        ("1,3,\n2,4,5", 3, "1+3 2+4+5"),
    ],
)
def test_a_list_that_is_broken_after_its_commas_is_not_a_row_for_each_round(text, checks, expected):
    assert brief(read(text, checks=checks)) == expected


@pytest.mark.parametrize("text", ["2, -, 3", "-;2;3"])
def test_a_dash_in_the_place_of_a_round_is_refused(text):
    with pytest.raises(InputError, match="Write wait"):
        read(text)


def test_a_long_chain_of_conditions_is_refused():
    with pytest.raises(InputError, match="nest deeper"):
        read("2 if N is even else " * 1500 + "3")


@pytest.mark.parametrize(
    "text", ["2,,3", "2, , 3", ",2,3", "2;;3", "2\t\t3", '"2","","3"', "2\n,\n3", "2\n\n3"]
)
def test_an_empty_cell_gets_a_note(text):
    assert brief(read(text)) == "2 3"
    assert "an empty cell is left out" in " ".join(parse(text, TWENTY).notes)


@pytest.mark.parametrize(
    "text",
    [
        "2,,\n3,,\n\n",
        "2,\n\t\t3",
        "2, 3\n\n4..2",
        "2  # one,, two\n# three\n3",
        "2, then 3",
        "day,remark,hole\n1,,2\n2,,3",
        "Day 1: 2\n\nDay 2: 3",
    ],
)
def test_padding_and_layout_are_no_empty_cell(text):
    assert "empty cell" not in " ".join(parse(text, TWENTY).notes)


@pytest.mark.parametrize(
    ("text", "words", "clear_text"),
    [
        ("[2, 3, 4], [4, 3, 2]", "checked together", "{2, 3, 4}, {4, 3, 2}"),
        ("N-2+1", "does not add", "N-2 and 1"),
        ("1 2\n2 2\n3 4", "put a colon after it", "1, 2, 2, 2, 3, 4"),
    ],
)
def test_a_reading_that_may_surprise_gets_a_note(text, words, clear_text):
    assert read(text) == read(clear_text)
    assert words in " ".join(parse(text, TWENTY).notes)
    assert parse(clear_text, TWENTY).notes == ()


def test_a_long_chain_of_checks_is_one_round_and_a_formula_may_follow_it():
    assert brief(read("N-1" + "+1" * 5_000 + "; N/2; 2N-35")) == "19+1 10 5"


@pytest.mark.parametrize("name", ["sweep", "argmax", "Random"])
def test_a_lone_hole_that_is_named_like_a_strategy_is_written_in_braces(name):
    assert write_sequence(CheckSequence(((name,),)), (name, "b")) == "{" + name + "}"
