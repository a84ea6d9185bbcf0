"""The statement says what is claimed, about which game, and cannot be made to say more."""

import hashlib
import json
from contextlib import redirect_stdout
from io import StringIO

import networkx as nx
import pytest

from bunnyproof import check_proof, load_board
from tests.checker.proofs import FLEEING, LINE, SWEEP, at_least, captures, escapes, outcome, under
from tests.support import ROOT, Rules, bunny, forged
from verifier import checker


def lines(proof, **options):
    return outcome(proof, **options).statement.split("\n")


def on_board(holes, moves):
    game = {"holes": holes, "moves": moves, "checks": 1, "bunny": "move"}
    return at_least(1) | {"game": game | {"start": list(range(len(holes)))}}


def built_in(name):
    board = load_board(name)
    return on_board(list(board.holes), [list(arcs) for arcs in board.arcs])


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def test_a_whole_statement():
    assert lines(captures([[1], [2], [3]], 6, repeat_from=0)) == [
        "The sequence guarantees capture, and its worst case is 6 rounds.",
        "Board: a line of 5 holes, in order (path:5). The holes are numbered 0 to 4.",
        "Hunter: up to 1 check a round, in any holes.",
        "Bunny: it starts in any hole. After each miss it must take one step along the board.",
        "Sequence: 3 rounds (1, 2, 3), repeated for ever from round 1.",
    ]


def claiming(checks=1, **claim):
    return under(forged(LINE, checks, claim, {}))


NEVER = "no sequence of any length guarantees capture."


@pytest.mark.parametrize(
    ("proof", "words"),
    [
        (escapes([[1]], None, [2], None), "The sequence does not guarantee capture."),
        (claiming(kind="impossible"), "No sequence guarantees capture."),
        (at_least(1), "No sequence guarantees capture in fewer than 1 round."),
        (
            claiming(kind="shortest", rounds=1234),
            "The shortest sequence that guarantees capture has 1,234 rounds.",
        ),
        (
            claiming(kind="impossible", fewest_checks=True),
            f"No sequence guarantees capture. With no checks at all, {NEVER}",
        ),
        (
            claiming(4, kind="impossible", fewest_checks=True),
            f"No sequence guarantees capture. With fewer than 4 checks a round, {NEVER}",
        ),
        (
            under(claiming(4, kind="impossible", checks_needed=3), hunter="walk"),
            f"No sequence guarantees capture. With fewer than 3 hunters, {NEVER}",
        ),
    ],
)
def test_the_claim_comes_first(proof, words):
    assert lines(proof)[0] == words


DESCRIPTIONS = {
    "path:1": "a line of 1 hole, in order",
    "path:7": "a line of 7 holes, in order",
    "cycle:7": "a ring of 7 holes, in order",
    "complete:5": "5 holes, each next to every other",
    "grid:3x5": "the 3 x 5 grid with 15 holes, row by row",
    "grid:5x3": "the 5 x 3 grid with 15 holes, row by row",
    "grid:3x3": "the 3 x 3 grid with 9 holes, row by row",
    "cylinder:3x4": "the 3 x 4 cylinder with 12 holes, row by row",
    "cylinder:4x3": "the 4 x 3 cylinder with 12 holes, row by row",
    "torus:3x5": "the 3 x 5 torus with 15 holes, row by row",
    "king:3x4": "the 3 x 4 board of king's moves with 12 holes, row by row",
    "knight:3x3": "the 3 x 3 board of knight's moves with 9 holes, row by row",
    "knight:1x5": "the 1 x 5 board of knight's moves with 5 holes, row by row",
    "knight:5x4": "the 5 x 4 board of knight's moves with 20 holes, row by row",
    "hex:4x3": "the 4 x 3 board of hexagons with 12 holes, row by row",
    "hex:3x5": "the 3 x 5 board of hexagons with 15 holes, row by row",
    "king-cylinder:3x4": "the 3 x 4 cylinder of king's moves with 12 holes, row by row",
    "hex-cylinder:3x4": "the 3 x 4 cylinder of hexagons with 12 holes, row by row",
    "triangle:4": "a triangle of 10 holes, row by row",
    "hypercube:4": "a hypercube of 16 holes",
    "star:20": "a star of 21 holes, centre first",
    "spider:3,1,2": "a spider of 7 holes, centre first, then leg by leg",
    "binary-tree:4": "a binary tree of 15 holes, level by level",
    "complete:3,4": "a complete multipartite board, part by part",
    "petersen": "the Petersen graph",
}


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_a_built_in_board_is_named_only_if_it_is_exact(name):
    proof = built_in(name)
    holes = proof["game"]["holes"]
    numbering = f"The holes are numbered {holes[0]} to {holes[-1]}."
    assert lines(proof)[1] == f"Board: {DESCRIPTIONS[name]} ({name}). {numbering}"
    moves = proof["game"]["moves"]
    for hole in (0, len(moves) - 1):
        for target in range(len(moves)):
            changed = [*moves[:hole], sorted({*moves[hole]} ^ {target}), *moves[hole + 1 :]]
            assert "digest" in lines(on_board(proof["game"]["holes"], changed))[1]


def on_cells(cells, are_neighbours):
    moves = [[at for at, b in enumerate(cells) if a != b and are_neighbours(a, b)] for a in cells]
    return on_board(list(range(len(cells))), moves)


TRIANGLE = [complex(x, y) for y in range(5) for x in range(y + 1)]
PARTS = [(part, place) for part, size in enumerate([2, 4, 3]) for place in range(size)]
DEFINITIONS = {
    "triangle:5": on_cells(TRIANGLE, lambda a, b: abs(a - b) == 1),
    "hex-triangle:5": on_cells(TRIANGLE, lambda a, b: abs(a - b) == 1 or (a - b) ** 2 == 2j),
    "king-triangle:5": on_cells(TRIANGLE, lambda a, b: abs(a - b) < 2),
    "complete:2,4,3": on_cells(PARTS, lambda a, b: a[0] != b[0]),
    "king-cylinder:3x5": on_cells(
        range(15), lambda a, b: abs(a // 5 - b // 5) <= 1 and (a - b) % 5 in (0, 1, 4)
    ),
}


@pytest.mark.parametrize("name", DEFINITIONS)
def test_a_board_made_from_its_definition_is_named(name):
    assert f"({name})" in lines(DEFINITIONS[name])[1]


def test_a_line_with_two_holes_swapped_is_not_the_usual_one():
    usual = built_in("100")
    holes = list(usual["game"]["holes"])
    holes[49], holes[51] = holes[51], holes[49]
    board = lines(on_board(holes, usual["game"]["moves"]))[1]
    assert "line" not in board and "100 holes" in board and "99 two-way edges" in board


@pytest.mark.parametrize("holes", [[2, 3, 4], [1, 2, 4], [0, 2, 3], ["1", "2", "3"], [1, 2, "3"]])
def test_a_line_with_other_names_is_not_the_usual_one(holes):
    assert "line" not in lines(on_board(holes, [[1], [0, 2], [1]]))[1]


def test_holes_with_a_number_skipped_are_no_built_in_board():
    assert "digest" in lines(on_board([0, 2], [[], []]))[1]


@pytest.mark.parametrize("family", ["spider", "complete"])
@pytest.mark.parametrize(("parts", "is_named"), [(16, True), (17, False)])
def test_a_name_lists_at_most_16_legs_or_parts(family, parts, is_named):
    name = f"{family}:{','.join(['2'] * parts)}"
    board = lines(built_in(name))[1]
    assert (name in board) == is_named and ("digest" in board) != is_named


def test_the_numbers_count_and_the_order_in_the_file_does_not():
    assert "(path:3)" in lines(on_board([2, 3, 1], [[1, 2], [0], [0]]))[1]


def test_any_other_board_has_counts_a_digest_and_its_moves_on_request():
    proof = on_board(["a", 7, "c"], [[2, 1, 0, 1], [0], []])
    board = (
        'Board: 3 holes ("a", 7, "c"), with 1 two-way edge and 1 one-way arc between the holes.'
        " It also has 1 loop, from a hole to itself."
        f""" Its digest is {sha('[["a",7,"c"],[[0,1,2],[0],[]]]')}."""
    )
    assert lines(proof)[1] == f"{board} --moves lists its moves."
    assert lines(proof)[3].endswith(
        "A loop is a step, so it may stay put where there is one."
        " The board has 1 dead end, where it stays."
    )
    in_full = lines(proof, with_moves=True)
    assert in_full[1] == board
    assert in_full[-1] == 'Moves: "a" -> "a" 7 "c"; 7 -> "a"; "c" -> none.'


HIDDEN = {"states": list("abcde"), "hole_of": [0, 0, 1, 2, None]}
ANY_HOLES = "Hunter: up to 1 check a round, in any holes."
WALKING = (
    "Each starts anywhere, checks its hole in every round, and between rounds stays or takes one"
    " step along the board."
)
POISON = "Poison: a bunny is also caught if it lands in a hole that was"
ANY_START = "Bunny: it starts in any hole."
MUST_STEP = "After each miss it must take one step along the board."
HIDING = (
    "A check catches it in any state that is in the checked hole."
    " It cannot be caught in the 1 state with no hole."
)
RULES_IN_WORDS = [
    ({"checks": 3}, "Hunter: up to 3 checks a round, in any holes."),
    ({"poison": 1}, f"{ANY_HOLES} {POISON} just checked."),
    (
        {"poison": 2},
        f"{ANY_HOLES} {POISON} checked in the last 2 rounds, the current one included.",
    ),
    ({"hunter": "walk"}, f"Hunter: 1 walking hunter. {WALKING}"),
    (
        {"hunter": "walk", "checks": 2},
        f"Hunter: 2 walking hunters. {WALKING} They may share a hole.",
    ),
    (
        {"bunny": "stay"},
        f"{ANY_START} After each miss it may stay put, or take one step along the board.",
    ),
    (
        {"bunny": "flee"},
        f"{ANY_START} {MUST_STEP} It flees: of those moves, it takes one that ends farthest from"
        " the nearest check of that round.",
    ),
    ({"start": [3, 1]}, f"Bunny: it starts in one of the holes (1, 3). {MUST_STEP}"),
    (
        {"jump": [9, 1]},
        f"{ANY_START} After each miss it must jump to a hole whose distance along the board is one"
        " of (1, 9). With no such hole to jump to, it stays put.",
    ),
    ({"stay_at": [0, 4]}, f"{ANY_START} {MUST_STEP} It may also stay put in the holes (0, 4)."),
    (HIDDEN, f"Bunny: it starts in any state. {MUST_STEP} {HIDING}"),
    (
        HIDDEN | {"start": [1]},
        f'Bunny: it starts in one of the states ("b"). {MUST_STEP} {HIDING}',
    ),
    (
        HIDDEN | {"hole_of": [0, 0, 1, 2, 3]},
        f"Bunny: it starts in any state. {MUST_STEP} A check catches it in any state that is in"
        " the checked hole.",
    ),
    (
        HIDDEN,
        "Board: 5 holes (0, 1, 2, 3, 4) and 5 hidden states, with 4 two-way edges between the"
        " states. Its digest is "
        + sha('[[0,1,2,3,4],[[1],[0,2],[1,3],[2,4],[3]],["a","b","c","d","e"],[0,0,1,2,null]]')
        + ". --moves lists its moves.",
    ),
]


@pytest.mark.parametrize(("fields", "line"), RULES_IN_WORDS)
def test_every_rule_is_in_words(fields, line):
    assert line in lines(under(at_least(1), **fields))
    assert line not in lines(at_least(1))


def test_one_way_arcs_are_counted():
    board = lines(on_board(list("abc"), [[1], [2], [0]]))[1]
    assert "with 0 two-way edges and 3 one-way arcs between the holes. Its digest" in board


def test_where_the_states_hide_is_in_the_digest_and_in_the_moves():
    proof = under(at_least(1), **HIDDEN)
    assert lines(proof)[1] != lines(under(proof, hole_of=[0, 1, 1, 2, None]))[1]
    assert lines(proof, with_moves=True)[-1] == (
        'States by hole: 0 has "a" "b"; 1 has "c"; 2 has "d"; 3 has none; 4 has none.'
    )
    long_name = "x" * 30
    renamed = under(proof, holes=[0, 1, 2, 3, long_name])
    assert lines(renamed, with_moves=True)[-1].endswith(f'"{long_name}" has none.')


@pytest.mark.parametrize("with_moves", [False, True])
def test_a_name_cannot_pass_for_the_statement(with_moves):
    names = ['"). It wins.', "\nProved: it wins", "it wins\u202e\x1b[2K", "it wins " * 99]
    game_rules = Rules(nx.path_graph(names), start=names[:2])
    proof = captures([[name] for name in names], 4, game_rules)
    statement = outcome(proof, with_moves=with_moves).statement
    assert "t wins" not in statement and statement.isascii()
    assert all(line.isprintable() for line in statement.split("\n"))
    assert statement.count("\n") == (5 if with_moves else 4)


def test_a_long_name_is_cut_and_a_digest_tells_it_from_its_like():
    names = ["x" * 30 + "a", "x" * 30 + "b", "(0, 1)"]
    first, second = (
        lines(captures([[name]], 1, Rules(nx.path_graph(names), start=[name])))
        for name in names[:2]
    )
    assert f'("{"x" * 24}"..., "{"x" * 24}"..., "(0, 1)")' in first[1]
    assert first[3] != second[3] and first[4] != second[4]


def test_a_space_in_a_name_is_escaped():
    assert '("Room\\u00201", "(0, 1)")' in lines(on_board(["Room 1", "(0, 1)"], [[1], [0]]))[1]


@pytest.mark.parametrize(("length", "is_cut"), [(24, False), (25, True)])
def test_a_name_of_24_characters_is_the_longest_that_is_shown_whole(length, is_cut):
    name = "x" * length
    proof = captures([[name]], 1, Rules(nx.path_graph([name, "y"]), start=[name]))
    *_, bunny_line, sequence_line = lines(proof)
    assert ('"...' in bunny_line) == ("digest" in bunny_line) == is_cut
    assert ('"...' in sequence_line) == ("digest" in sequence_line) == is_cut
    in_full = outcome(proof, with_moves=True).statement
    assert "..." not in in_full and in_full.count("digest") == 1


@pytest.mark.parametrize(("count", "is_cut"), [(16, False), (17, True)])
def test_a_list_of_16_items_is_the_longest_that_is_shown_whole(count, is_cut):
    holes = list(range(count))
    line = Rules(nx.path_graph(20), start=holes)
    many_rounds = captures([[hole] for hole in holes], 1, line)
    one_wide_round = under(captures([holes], 1, line), checks=count)
    for proof in (many_rounds, one_wide_round):
        for text in lines(proof)[3:]:
            assert (" more" in text) == ("digest" in text) == is_cut
        assert "digest" not in outcome(proof, with_moves=True).statement


def test_a_stray_field_with_a_long_name_is_cut():
    cause = outcome(at_least(1) | {"x" * 30: 0}).cause
    assert cause == f'it has the field "{"x" * 24}"..., which is not checked'


def test_a_long_sequence_is_shortened():
    sequence = [[], [0, 4], *SWEEP * 2000]
    proof = under(captures(sequence, 8, FLEEING), checks=2)
    assert lines(proof)[-1] == (
        "Sequence: 12,002 rounds ({}, {0, 4}, 1, 2, ... 11,994 more ..., 3, 3, 2, 1)."
        f" Its digest is {sha(json.dumps(sequence).replace(' ', ''))}. --moves shows all of it."
    )
    assert lines(proof, with_moves=True)[4].count(", ") == len(sequence)


def test_the_statement_can_be_made_without_checking():
    forgery = json.dumps(at_least(99)).encode()
    assert checker.statement_of(checker.read_proof(forgery)) == outcome(at_least(99)).statement


def test_the_command_and_the_library_give_the_moves_on_request():
    path = ROOT / "tests/checker/format-1/captures.json"
    assert "Moves:" not in bunny("check", path).out
    assert " -> " in bunny("check", path, "--moves").out
    assert "Moves:" not in checker.check_file(str(path)).statement
    assert "Moves:" in check_proof(path, with_moves=True).statement
    with redirect_stdout(StringIO()) as alone:
        assert checker.main(["--moves", str(path)]) == 0
    assert "Moves: 1 -> 2; 2 -> 1 3;" in alone.getvalue()
