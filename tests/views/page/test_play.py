"""The game, played in a real browser."""

import csv
import json
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import networkx as nx
import pytest

from bunnyproof import CheckSequence, Game, load_board, reachable_sets, verify
from tests.support import BUNNIES, Rules
from verifier.model.verdict import Impossible, Solved, Unfinished
from verifier.views.page import board_arguments, game_page

HOSTILE = [
    "</script><script>document.title='taken'</script>",
    "<!--<script>",
    "<img src=x onerror=console.log(1)>",
    'it\'s "quoted" \\',
    "$(touch taken) `touch taken` $HOME !!",
    "$data ${script}",
    "__proto__",
    "sweep",
    "wait",
    "@file",
    "東京 🐇",
    2**53 + 1,
    2**53,
]


def unsolved(game):
    return Unfinished("time ran out", game, None, 1, False, {})


def line_of_five():
    proof = verify(Game(load_board(5)), "sweep")
    return game_page(Solved(proof.game, proof.sequence, 6, True, {}))


def test_a_game_is_won_with_the_mouse(visit):
    page = visit(line_of_five())
    for hole in (2, 3, 4, 2, 3):
        page.click_hole(hole - 1)
        assert page.text("status").startswith("Miss.")
    assert page.marked("reachable") == [3]
    page.click_hole(3)
    assert "Caught in 6 rounds!" in page.text("status")
    assert "No sequence is shorter." in page.text("status")
    assert not page.is_enabled("give-up")
    page.check(0)
    assert "Caught in 6 rounds!" in page.text("status")


def test_a_game_is_won_with_the_keyboard_and_a_slow_win_is_told_so(visit):
    page = visit(line_of_five())
    page.keys("Tab", "Tab", "Tab", "Enter", "u", "e")
    page.keys("ArrowRight", "Enter", "ArrowRight", "Space", "PageDown", "Enter", "Enter")
    page.keys("ArrowLeft", "Enter", "PageUp", "Enter")
    assert "Caught in 7 rounds!" in page.text("status")
    assert "It can be done in 6." in page.text("status")
    assert page.text("command").endswith("'wait, 2, 3, 4, 4, 3, 2'")


def test_a_lost_game_runs_the_escape_and_can_be_taken_up_again(visit_chromium):
    page = visit_chromium(line_of_five(), motion="no-preference")
    page.check(0, 1)
    page.press("give-up")
    page.tab.get_by_text("After round 2.").wait_for()
    assert Rules(nx.path_graph(5)).is_escape(page.walk(), [(0,), (1,), ()])
    page.press("back")
    assert page.text("status").startswith("Miss. Round 3.")
    assert not page.is_shown("bunny")


def test_watching_the_solution_leaves_the_players_game_alone(visit):
    page = visit(line_of_five())
    page.check(4)
    page.press("solution")
    assert page.told("checked") == [[1], [2], [3], [3], [2], [1], []]
    assert "every bunny is caught" in page.text("status")
    page.check(0)
    assert page.told("checked") == [[4], []]


def test_rounds_of_several_checks_can_be_cut_short_undone_and_restarted(visit):
    page = visit(game_page(unsolved(Game(load_board("grid:3x3"), 3))))
    page.check(0, 1, 2, 4, 5, 5)
    page.press("end-round")
    page.press("end-round")
    page.check(0)
    assert page.told("checked") == [[0, 1, 2], [4], [], [0]]
    page.press("undo")
    assert page.told("checked") == [[0, 1, 2], [4], [], []]
    page.press("undo")
    assert page.told("checked") == [[0, 1, 2], [4], []]
    page.press("restart")
    assert page.told("checked") == [[]]
    assert not page.is_enabled("restart")


def test_a_hidden_reachable_set_is_given_away_nowhere(visit):
    page = visit(line_of_five())
    page.check(1)
    picture = page.of_part("diagram", "(canvas) => canvas.toDataURL()")
    assert "4 of 5 holes" in page.text("status")
    page.press("show-reachable")
    assert page.marked("reachable") == []
    assert page.told("reachable") == page.told("clear") == [[], []]
    assert "of 5" not in page.text("status")
    assert page.of_part("diagram", "(canvas) => canvas.toDataURL()") != picture


def odd_rules(bunny, seed):
    """A board with loops, dead ends and a part of its own, and a narrowed start."""
    graph = nx.gnm_random_graph(9, 14 if seed else 10, seed=seed, directed=bool(seed))
    graph.add_edges_from([(3, 3), (9, 10), (10, 11), (0, 12)])
    graph.add_node(13)
    return Rules(graph, bunny, random.Random(seed).sample(list(graph), 8))


# The page keeps the probabilities of every 64th round only, so one game is longer than that.
@pytest.mark.parametrize(
    ("bunny", "seed", "length"), [*product(BUNNIES, [0, 1], [10]), ("move", 2, 67)]
)
def test_sets_probabilities_and_escapes_agree_with_the_library(visit_chromium, bunny, seed, length):
    rules, chooser = odd_rules(bunny, seed), random.Random(seed)
    # Hole 13 is never checked, so the game is lost.
    rules.start = [*{*rules.start, 13}]
    rounds = [tuple(chooser.sample(range(13), chooser.choice([0, 0, 1, 2]))) for _ in range(length)]
    page = visit_chromium(game_page(unsolved(rules.game(3))))
    page.run(
        """(rounds) => rounds.forEach((checks) => {
          checks.forEach((hole) => document.querySelectorAll("#board .hole")[hole].click());
          document.getElementById("end-round").click();
        })""",
        [list(checks) for checks in rounds],
    )
    expected = reachable_sets(rules.game(3), CheckSequence((*rounds, ())))
    assert page.told("reachable") == [list(holes) for holes in expected]

    page.press("show-chances")
    mass = dict.fromkeys(rules.start, 1.0)
    for frame, checks in zip(page.frames(), [*rounds, ()], strict=True):
        shown = {at: facts[2] for at, facts in enumerate(frame) if "%" in "".join(facts)}
        assert shown.keys() == mass.keys()
        for hole, text in shown.items():
            chance = 100 * mass[hole] / sum(mass.values())
            assert float(text.strip("<>%")) == pytest.approx(chance, abs=1 if chance > 9 else 0.1)
        before, mass = mass, Counter()
        for hole in before.keys() - checks:
            for to in (options := rules.moves(hole, checks)):
                mass[to] += before[hole] / len(options)

    page.press("give-up")
    assert rules.is_escape(page.walk(), [*rounds, ()])


@pytest.mark.parametrize("bunny", ["move", "flee"])
def test_the_escape_is_legal_when_every_hole_is_checked(visit, bunny):
    rules, holes = Rules(nx.cycle_graph(7), bunny), [0, 1, 2, 3, 4, 5, 6, 0]
    page = visit(game_page(unsolved(rules.game(1))))
    page.check(*holes)
    page.press("give-up")
    assert rules.is_escape(page.walk(), [*zip(holes), ()])


def test_an_impossible_game_and_an_unfinished_search_are_owned_up_to(visit):
    page = visit(game_page(Impossible(Game(nx.cycle_graph(4), 1), {})))
    assert "This board cannot be won with 1 check a round" in page.text("facts")
    page = visit(game_page(unsolved(Game(load_board(5), 1))))
    assert "did not finish: time ran out. It is not known whether" in page.text("facts")
    assert not page.is_shown("solution")
    slow = verify(Game(load_board(5)), "1, 2..4, 4..2")
    page = visit(game_page(Unfinished("time ran out", slow.game, slow.sequence, 3, True, {})))
    assert "in 7 rounds, and perhaps in fewer" in page.text("facts")
    assert page.is_shown("solution")


def run_copied_command(page, folder):
    """The answer of the page's command, run by a shell in a folder to which it must add nothing."""
    files = set(folder.iterdir())
    command = page.text("command").replace("bunny verify", "bunny verify --json", 1)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-c", command], cwd=folder, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert (done.stderr, set(folder.iterdir())) == (b"", files)
    return json.loads(done.stdout)


def test_hostile_names_stay_text_in_the_page_and_in_the_shell(visit_chromium, tmp_path):
    file = tmp_path / "it's a $(board) <b>.csv"
    with file.open("w", newline="", encoding="utf-8") as out:
        csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [("a", "b"), *nx.cycle_graph(HOSTILE).edges]
        )
    board = load_board(file, directed=True, header=True)
    game = Game(board, 2, "stay", board.holes[1:])
    page = visit_chromium(game_page(unsolved(game), board_arguments(board, str(file), True, True)))
    assert page.tab.title() == f"Catch the bunny: {file.name}"
    titles = page.of_holes("(hole) => hole.title")
    assert sorted(titles) == sorted(map(str, HOSTILE))
    assert page.tab.locator("script").count() == 2

    page.check(board.index["sweep"])
    page.keys("e")
    assert run_copied_command(page, tmp_path)["sequence"] == [["sweep"]]
    page.keys("e")
    page.check(*range(len(HOSTILE)))
    page.keys("e")
    pairs = [list(board.holes[at : at + 2]) for at in range(0, len(HOSTILE), 2)]
    rounds = [["sweep"], [], *pairs]
    answer = run_copied_command(page, tmp_path)
    assert answer["sequence"] == rounds
    assert answer["escape_count"] == verify(game, rounds).escape_count


def test_the_copied_command_keeps_the_numbering_and_the_rules(visit_chromium, tmp_path):
    page = visit_chromium(game_page(unsolved(Game(load_board(6, base=0), 1, "flee", [1, 3]))))
    page.check(1, 4, 4)
    page.tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.press("copy")
    page.tab.get_by_text("Copied.").wait_for()
    copied = page.tab.evaluate("navigator.clipboard.readText()")
    assert copied == "bunny verify path:6 --base 0 --checks 1 --bunny flee --start '1, 3' '1, 4'"
    answer = run_copied_command(page, tmp_path)
    assert (answer["verdict"], answer["rounds"]) == ("proved", 2)
