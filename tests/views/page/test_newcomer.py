"""What someone who has never seen the puzzle needs: its rules, names, and a game that is kept."""

import shlex
import time
from itertools import combinations

import networkx as nx
import pytest

from bunnyproof import Game, load_board, reachable_sets, shortest, verify
from tests.support import Rules, bunny
from verifier.model.verdict import Unfinished
from verifier.views.page import answer_page, game_page, verdict_page
from verifier.views.page.instructions import instructions
from verifier.views.rendering import report_of
from verifier.views.terminal import Paragraph

PHONE = {"width": 390, "height": 800}
HOUSE = nx.Graph(
    [
        *nx.cycle_graph(["Entrance hall", "Living room", "Dining room", "Kitchen"]).edges,
        ("Kitchen", "Utility room and pantry"),
        ("Living room", "Nursery 👩\u200d🍼"),
        ("Entrance hall", "Upstairs landing"),
        ("Upstairs landing", "Guest bedroom 1"),
        ("Upstairs landing", "Guest bedroom 2"),
        ("Upstairs landing", "Master bedroom"),
        ("Master bedroom", "En\u00a0suite bathroom"),
    ]
)


def unsolved_page(game):
    return game_page(Unfinished("time ran out", game, None, 1, False, {}))


@pytest.fixture(scope="module")
def five():
    return game_page(shortest(Game(5)))


def is_inside(inner, outer):
    across = outer["left"] <= inner["left"] and inner["right"] <= outer["right"]
    return across and outer["top"] <= inner["top"] and inner["bottom"] <= outer["bottom"]


def overlap(a, b):
    across = a["left"] < b["right"] and b["left"] < a["right"]
    return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def window(width, height):
    return {"left": 0, "top": 0, "right": width, "bottom": height}


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_rules_stand_above_the_board_and_explain_waiting(visit, five):
    page = visit(five)
    rules = page.text("rules")
    for words in ("hides", "you check one hole", "hop to a neighbouring", "coloured", "press Wait"):
        assert words in rules
    assert rules.count(".") == 3
    assert page.boxes("#rules")[0]["bottom"] < page.boxes("#board")[0]["top"]
    assert page.of_each(".primary", "(button) => button.checkVisibility()") == [False]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Game(nx.DiGraph([(1, 2)])), "In a dead end (2) it has nowhere to go, so it stays."),
        (Game(nx.DiGraph([(1, 2)]), dead_end="caught"), "nowhere to go, so it is caught"),
        (Game(3, jump=2), "exactly 2 steps away. In a dead end (2)"),
        (Game(5, bunny="flee"), "farthest from your nearest check, and may pick any in a tie"),
        (Game(5, 2, "stay"), "up to 2 holes"),
        (Game(5, bunny="stay"), "or stay put"),
        (Game(5, start=[2]), "A bunny starts in 2;"),
        (Game(5, stay_at=[1, 5]), "In 1, 5 it may stay put."),
        (Game(5, poison=1), "lands there in that round is caught too"),
        (Game(5, poison=3), "in that round or the next 2 is caught too"),
        (Game(5, 2, hunter="walk"), "each of your 2 hunters"),
        (Game(3, hole_of={1: "a", 2: "a"}), "It may also be in no hole"),
    ],
)
def test_the_rules_are_those_of_this_game(game, words):
    assert words in " ".join(instructions(game, to_play=True))
    assert words not in " ".join(instructions(Game(5), to_play=True))


@pytest.mark.parametrize("size", [{"width": 1280, "height": 800}, PHONE], ids=["desk", "phone"])
def test_a_house_shows_all_its_rooms_with_their_whole_names(visit, size):
    page = visit(unsolved_page(Game(HOUSE, 2)), **size)
    if size is PHONE:
        page.of_part("view", "(view) => view.scrollIntoView()")
    assert page.of_holes("(hole) => hole.firstChild.innerText") == list(HOUSE)
    assert min(page.of_holes("(hole) => parseFloat(getComputedStyle(hole).fontSize)")) >= 9.9
    holes, (frame,) = page.boxes("#board .hole"), page.boxes("#board-frame")
    assert all(is_inside(hole, frame) and is_inside(hole, window(**size)) for hole in holes)
    assert all(map(is_inside, page.boxes("#board .hole span"), holes))
    assert not any(overlap(a, b) for a, b in combinations(holes, 2))


def test_names_are_legible_in_sentences_but_cannot_reorder_them(visit):
    names = ["En\u00a0suite", "a\u202eb", "c"]
    page = visit(verdict_page(verify(Game(nx.path_graph(names)), ["c"])))
    assert '"En\u00a0suite", "a\\u202eb", c' in page.text("facts")
    assert page.of_holes("(hole) => hole.title") == ["En\u00a0suite", "a\\u202eb", "c"]


def test_names_gain_no_backslashes(visit):
    names = ['The "big" room', "C:\\attic", "hall"]
    page = visit(verdict_page(verify(Game(nx.path_graph(names), start=names[:2]), ["hall"])))
    for part in ("key", "rules", "facts"):
        assert all(f'"{name}"' in page.text(part) for name in names[:2])


@pytest.mark.parametrize("strategy", ["2..8, 8..2", "1, 2..8, 8..2"])
def test_the_key_and_the_holes_have_the_letters_of_the_explanation(visit, tmp_path, strategy):
    bunny("verify", 9, strategy, "--explain", "--html", tmp_path / "page.html")
    page = visit((tmp_path / "page.html").read_text(encoding="utf-8"))
    a_is_odd = "group A starts in the odd holes" in page.text("explanation")
    assert a_is_odd == strategy.startswith("1")
    odd, even = "AB" if a_is_odd else "BA"
    assert f"group {odd}, started in 1, 3, ..., 9" in page.text("key")
    assert f"group {even}, started in 2, 4, 6, 8" in page.text("key")
    tags = page.of_holes("(hole) => getComputedStyle(hole, '::after').content")
    assert tags[:2] in ([f'"{odd}"', f'"{even}"'], ["attr(data-group)"] * 2)
    assert page.told(f"group {odd}")[:2] == [[0, 2, 4, 6, 8], [1, 3, 5, 7]]
    headings = page.of_each("header h2, #explanation h2", "(heading) => heading.innerText")
    assert headings == ["The rules", "The answer", "Why it wins"]
    assert page.boxes("#rules")[0]["bottom"] < page.boxes("#board")[0]["top"]


def test_each_escape_can_be_watched_and_an_explanation_has_its_place(visit):
    verdict = verify(Game(6, start=range(1, 7)), "2..5", traces=3)
    report = report_of(verdict)
    report.explain([Paragraph("Why", "First <b>this</b>."), Paragraph("", "Then that.")])
    assert report.text().endswith("\nWhy. First <b>this</b>.\n\nThen that.\n")
    page = visit(answer_page(verdict, report.answer))
    parts = page.of_each("#explanation *", "(part) => [part.tagName, part.innerText]")
    assert parts == [["H2", "Why"], ["P", "First <b>this</b>."], ["P", "Then that."]]
    page.of_part("escapes", "(list) => list.focus()")
    page.keys("ArrowDown", "ArrowDown")
    page.browser.reload()
    assert [hole + 1 for hole in page.walk()[:-1]] == list(verdict.escapes[2].holes)
    assert page.text("status").endswith("and is still free.")


def test_a_game_survives_a_reload_and_travels_as_a_link(visit):
    html = unsolved_page(Game(load_board("grid:3x3"), 2))
    page = visit(html)
    page.check(0, 4, 8)
    page.keys("e", "e")
    page.check(2)
    page.press("show-chances")
    state, before = page.run("() => location.hash"), page.frames()
    assert state.endswith("&played=1.5,9,-&picked=3&probabilities=on")
    page.browser.reload()
    assert page.frames() == before
    assert visit(html, state=state).frames() == before


def test_a_restart_is_undone_by_undo_and_by_back(visit, five):
    page = visit(five)
    page.check(1, 2)
    page.press("restart")
    assert "Undo brings your last game back." in page.text("status")
    page.press("undo")
    assert page.told("checked") == [[1], [2], []]
    page.press("restart")
    page.press("show-reachable")
    page.browser.back()
    wait_until(lambda: "Round 3." in page.text("status"))
    assert page.is_ticked("show-reachable") and page.marked("reachable")


def test_after_back_the_controls_agree_with_the_board(visit, five):
    page = visit(five)
    page.check(1, 2)
    page.press("show-reachable")
    page.press("previous")
    visit("<!doctype html><title>Elsewhere</title>")
    page.browser.back()
    assert page.text("status").startswith("Round 2 of 2.")
    assert (page.text("round"), page.is_ticked("show-reachable")) == ("2", False)
    assert (page.marked("checked"), page.marked("reachable")) == ([2], [])


def test_an_address_that_does_not_fit_is_refused_and_kept(visit_chromium):
    html = unsolved_page(Game(5, 1, hunter="walk"))
    page = visit_chromium(html)
    page.check(0)
    opening = page.run("() => location.hash").removesuffix("1")
    assert not visit_chromium(html, state=f"{opening}1,2,2").is_shown("notice")
    for played in ("1,3", "1,-", "6", "1.2", "x", "1,,2", "2,3,4,4,3,2,1", "1&picked=2"):
        page = visit_chromium(html, state=opening + played)
        assert page.is_shown("notice") and page.text("status").startswith("Round 1.")
        assert page.run("() => location.hash") == opening + played


@pytest.mark.parametrize("other", [Game(6, 1), Game(5, 1, "stay"), Game(5, 1, start=[2])])
def test_moves_are_never_played_in_another_game(visit_chromium, five, other):
    page = visit_chromium(five)
    page.check(1, 2)
    state = page.run("() => location.hash")
    page = visit_chromium(unsolved_page(other), state=state)
    assert page.is_shown("notice") and page.text("status").startswith("Round 1.")
    # The same game keeps its moves, whatever the search has found this time.
    assert "Round 3." in visit_chromium(unsolved_page(Game(5, 1)), state=state).text("status")


def test_on_a_phone_a_long_line_suits_a_finger_and_keeps_its_numbers(visit):
    page = visit(game_page(shortest(Game(100))), **PHONE)
    page.press("show-chances")
    holes = page.boxes("#board .hole")
    assert min(hole["width"] for hole in holes) >= 34
    assert all(0 < hole["left"] < hole["right"] < PHONE["width"] for hole in holes)
    texts = page.of_holes("(hole) => hole.innerText.split(/\\s+/)")
    assert texts == [[str(number), "1.0%"] for number in range(1, 101)]

    page.press("solution")
    for frame in (0, 97, 150):
        page.go_to(frame)
        (check,), (board,) = page.boxes("#board .checked"), page.boxes("#board-frame")
        assert is_inside(check, board) and is_inside(check, window(**PHONE))
        assert is_inside(page.boxes("#status")[0], window(**PHONE))


def test_a_replay_follows_the_bunny_that_escapes(visit):
    page = visit(unsolved_page(Game(100, 1, start=[100])), **PHONE)
    page.check(0, 0)
    page.press("give-up")
    (shown,), (board,) = page.boxes("#bunny"), page.boxes("#board-frame")
    assert is_inside(shown, board) and is_inside(shown, window(**PHONE))


def test_an_endless_escape_goes_on_past_its_last_frame(visit):
    verdict = verify(Game("cycle:5"), "1, repeat(2, 4, 1)")
    page = visit(verdict_page(verdict))
    shown = len(page.frames())
    assert "for ever, and is never caught" in page.text("status")
    page.press("next")
    assert page.text("status").startswith(f"Round {shown + 1}.")
    sets, walk = page.told("reachable"), page.walk()
    expected = reachable_sets(verdict.game, verdict.sequence, range(1, len(sets) + 1))
    assert [tuple(hole + 1 for hole in holes) for holes in sets] == list(expected)
    by_rules = Rules(nx.cycle_graph(5))
    assert by_rules.is_escape(walk, verdict.game.board.indexed(verdict.sequence.first(len(walk))))


def test_the_solution_can_be_copied(visit_chromium, five, tmp_path):
    page = visit_chromium(five)
    page.tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.press("solution")
    page.press("copy")
    page.tab.get_by_text("Copied.").wait_for()
    command = page.run("navigator.clipboard.readText()")
    assert bunny(*shlex.split(command)[1:], "--json").json["rounds"] == 6

    sequence = bunny("search", 5, "--json", "--html", tmp_path / "search.html").json["notation"]
    page = visit_chromium((tmp_path / "search.html").read_text(encoding="utf-8"))
    page.browser.click("#facts button")
    page.tab.get_by_text("Copied").wait_for()
    assert page.run("navigator.clipboard.readText()") == sequence
