"""Explanations say true things, and say them of the board rather than of its name."""

import re

import networkx as nx
import pytest

from bunnyproof import Game, InputError, explain, hunter_number, odds, shortest, verify
from tests.docs.markdown import quoted, run, table_rows
from tests.rules.combinations import COMBINATIONS, name_of, random_games
from tests.support import ROOT, Rules, bunny
from verifier.api.strategy.text import read_holes
from verifier.search.patterns import count_stretches
from verifier.views.explain.bounds import bound_in_words


def text_of(verdict):
    return " ".join(explain(verdict))


@pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)
def test_each_round_is_told_as_brute_force_plays_it(combination):
    for by_rules, _ in random_games(combination, 4, most_holes=6):
        result = shortest(by_rules.game())
        paragraphs = explain(result)
        if result.sequence is None or len(result.sequence) > 8:
            assert "Why" in paragraphs[0]
            continue
        told = [paragraph for paragraph in paragraphs if re.match(r"Round \d", paragraph)]
        rounds, reachable = result.sequence.rounds, by_rules.start
        for at, (checks, paragraph) in enumerate(zip(rounds, told, strict=True)):
            reachable = by_rules.step(reachable, checks, rounds[:at])
            lists = re.findall(r"can be in \w+ (.*?)(?:, and|\.$)", paragraph)
            named = {hole for text in lists for hole in read_holes(result.game.states, text)}
            assert named == reachable
            cleared = re.findall(r"leaves \w+ (\d+) clear", paragraph)
            assert reachable.isdisjoint(map(int, cleared))


def test_the_phases_of_the_sweep():
    text = text_of(verify(Game(100), "sweep"))
    assert "A bunny in an odd hole is next in an even one" in text
    assert "even holes 2, 4, ..., 100, and group B in the odd holes 1, 3, ..., 99" in text
    assert "Rounds 1 to 98 check 2..99, which can meet only group A" in text
    assert "Rounds 99 to 196 check 99..2, which can meet only group B" in text
    assert "From round 1 on, each check pushes group A one hole further. It is the lowest" in text
    assert "From round 99 on, each check pushes group B one hole further. It is the highest" in text
    assert " by 2" not in text


def test_a_phase_that_achieves_nothing_gets_no_reason():
    paragraphs = explain(verify(Game(12), "(2) x20, 2..11, 11..2"))
    (idle,) = [paragraph for paragraph in paragraphs if paragraph.startswith("Rounds 3 to ")]
    assert "clears nothing new" in idle and "two rounds later" not in idle


def test_odd_and_even_are_said_only_where_they_are_the_two_sides():
    assert "odd hole" not in text_of(shortest(Game("grid:2x4")))


def test_ground_that_is_given_up_is_not_said_to_stay_clear():
    text = text_of(verify(Game(12, start=range(2, 13, 2)), "2..6, wait, wait, wait, 2..11"))
    assert "Some ground is given up on the way: after round 7 a bunny may be in hole 5," in text


def test_a_huge_hunt_is_told_without_claims_that_were_not_checked():
    text = text_of(verify(Game(3000), "sweep"))
    assert "Rounds 1 to 2,998 check 2..2999" in text and "two rounds later" not in text


def test_the_text_does_not_depend_on_the_boards_name():
    ring = Game(nx.cycle_graph(range(1, 14)))
    assert explain(shortest(ring)) == explain(shortest(Game("cycle:13")))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("search 100", "busy holes 2..99. Each must be checked in an even round. That takes 98"),
        ("search cycle:13 -k 1", "refuge: the whole board. From each hole of the refuge it has at"),
        ("search 12 --poison 2", "6 hideouts that share no hole: {1, 2}, {3, 4}"),
        ("search cycle:13", "1 to 12 → 1 more; 13 → 13. The size starts at 13"),
        ("hunters binary-tree:5", "a bunny that keeps to 10 holes"),
        ("search grid:4x4", "exhaustive search"),
    ],
)
def test_each_rule_of_the_manual(arguments, words):
    command = f"bunny {arguments} --explain"
    rows = table_rows(ROOT / "docs/explanations.md")
    assert command in [text for row in rows for text in quoted(row[-1])]
    assert words in run(command).prose


@pytest.mark.parametrize("board", ["grid:6x6", "grid:8x8", "cycle:60"])
def test_the_counting_table_gives_no_more_rounds_than_are_proved(board):
    result = shortest(Game(board))
    (counted,) = re.findall(r"it takes (\d+) rounds to reach 0", text_of(result))
    assert result.rounds // 2 < int(counted) <= result.rounds


def test_costs_and_a_confined_bunny():
    costs = {"rule": "sets", "side": [1], "costs": {"sets": [["5", 1], ["2", 1]]}, "layers": []}
    text = " ".join(bound_in_words(Game(3), 1, 2, costs))
    assert "take 1 and 1 checks in all, and a round has 1. That takes at least 2 rounds" in text
    game = Rules(nx.lollipop_graph(3, 4)).game()
    confined = {
        "rule": "confined",
        "holes": [2, 0, 1],
        "bound": {"rule": "refuge", "holes": [0, 1, 2]},
    }
    text = " ".join(bound_in_words(game, 1, None, confined))
    assert "keeps to 3 holes: 0..2. Its moves among them are 0–1, 0–2, 1–2" in text


def test_json_and_the_page_have_the_text_of_the_terminal(tmp_path):
    page = tmp_path / "page.html"
    paragraphs = bunny("search", 5, "--explain", "--json", "--html", page).json["explanation"]
    assert " ".join(paragraphs) in bunny("search", 5, "--explain").prose
    # The page sets a paragraph's heading apart.
    assert all(text.split(". ", 1)[-1] in page.read_text("utf-8") for text in paragraphs)
    assert "explanation" not in bunny("search", 5, "--json").json


def test_other_answers():
    assert "Why it fails. No check meets the bunny that goes" in text_of(verify(Game(5), "bounce"))
    assert "Why no sequence with 1 check a round wins" in text_of(hunter_number("spider:3,3,3"))
    assert "Nothing is proved" in text_of(verify(Game(30), "argmax", horizon=3))
    with pytest.raises(InputError):
        explain(odds(Game(5), "sweep"))


@pytest.mark.parametrize(
    ("game", "stretches"),
    [
        (Game("cycle:13"), 2),
        (Game(nx.cycle_graph(70)), 2),
        (Game("cycle:101"), 2),
        (Game("cycle:13", bunny="stay"), 1),
        (Game(21, 3), 2),
    ],
)
def test_a_sequence_with_a_pattern_is_preferred(game, stretches):
    assert count_stretches(game.board.indexed(shortest(game).sequence)) == stretches


def test_stretches_are_counted():
    assert count_stretches([(1,), (2,), (3,), (3,), (2,), (1,), (1, 2), (2, 4), (3, 6)]) == 3


@pytest.mark.parametrize("board", ["grid:7x7", "binary-tree:6", "complete:40", "names"])
def test_a_long_sequence_is_wrapped_in_a_pipe_and_reads_back(board, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    if board == "names":
        board = tmp_path / "rooms.graphml"
        nx.write_graphml(nx.path_graph(f'Room {n}, "east" {{wing}}' for n in range(12)), board)
    printed = bunny("search", board, "--any").out
    text = printed[printed.index("Sequence    ") :].removeprefix("Sequence")
    assert max(map(len, printed.splitlines())) <= 80 and "fewer than 1 round" not in printed
    expected = bunny("search", board, "--any", "--json").json["sequence"]
    assert bunny("verify", board, text, "--json").json["sequence"] == expected


def test_what_holds_only_for_pushed_sets_is_not_said_of_all_sets():
    compression = {"order": [0, 1, 2, 3, 4], "partitions": [[[0, 2, 4], [1, 3]]]}
    counting = {"weights": [1, 2, 2, 2, 1], "order": [0, 1, 2, 3, 4], "compressed": True}
    bound = {"rule": "sets", "layers": [], "compression": compression, "counting": [counting]}
    text = " ".join(bound_in_words(Game(5), 1, 2, bound))
    assert "set of that shape moves" in text and "any shape" not in text

    compression = {"order": [0, 1, 2, 3], "partitions": [[[0, 2], [1, 3]]]}
    bound = {"rule": "sets", "layers": [["f"]], "compression": compression}
    assert "Try every round" not in " ".join(bound_in_words(Game("cycle:4"), 1, None, bound))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sweep"], "leg 1 (2..N-1) catches the bunnies that start in an even hole"),
        (["sweep", "--bunny", "flee"], "enough to catch the ordinary bunny"),
        (["two-pass"], "Why it fails for N = 3. No check meets the bunny that goes"),
        (["two-pass"], "Why it wins for even N. Every move"),
        (["{i, i+1} for i in 1..N-1", "--bunny", "stay"], "the bunny is in i..N"),
    ],
)
def test_theorems(arguments, words):
    text = " ".join(bunny("prove", *arguments, "--explain", "--json").json["explanation"])
    assert words in text and "For example, N = 6. Call a hole clear" in text


def test_a_strategy_that_never_wins_gets_no_reason_why_it_does():
    text = " ".join(bunny("prove", "bounce", "--explain", "--json").json["explanation"])
    assert "Why it fails for N = 3" in text and "Why it wins" not in text
