"""One gesture does one thing, and nothing that the player did is dropped in silence."""

import time

import pytest

from bunnyproof import Game, game_page, shortest


@pytest.fixture(scope="module")
def five():
    return game_page(shortest(Game(5)))


def centre_of(page, selector):
    (box,) = page.boxes(selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_click_plays_one_round_and_says_so(visit, five):
    page = visit(five, height=800)
    page.click_hole(1, times=2)
    assert page.text("status").startswith("Miss. Round 2.")
    assert "A double click counts once." in page.text("status")
    page.press("end-round", times=2)
    assert page.text("status").startswith("You waited. Round 3.")


def test_two_quick_taps_play_two_rounds(visit_chromium, five):
    page = visit_chromium(five, height=800)
    x, y = centre_of(page, "#board button:nth-of-type(2)")
    session = page.tab.context.new_cdp_session(page.tab)
    page.run("() => addEventListener('click', (event) => (window.clicks = event.detail))")
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    # The touches carry their own times, so they are quick however busy the machine is.
    start = time.time()
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        touch = {"type": kind, "touchPoints": points, "timestamp": start + 0.06 * step}
        session.send("Input.dispatchTouchEvent", touch)
    page.tab.get_by_text("Round 3.").wait_for()
    session.detach()
    assert page.run("() => window.clicks") == 2
    assert page.told("checked") == [[1], [1], []]


def test_give_up_moves_no_button(visit, five):
    page = visit(five, height=800)
    page.check(0, 1)
    before = page.boxes("#undo, #restart, #give-up")
    page.press("give-up", times=2)
    assert page.text("status").startswith("The bunny that beat you")
    assert page.boxes("#undo, #restart, #give-up") == before


def test_the_second_half_of_a_double_click_presses_nothing_else(visit_chromium, five):
    page = visit_chromium(five, height=800)
    page.check(0, 1)
    for count, button in enumerate(["#give-up", "#restart"], 1):
        page.tab.mouse.move(*centre_of(page, button))
        page.tab.mouse.down(click_count=count)
        page.tab.mouse.up(click_count=count)
    assert page.text("status").startswith("The bunny that beat you")


@pytest.mark.parametrize(("key", "rounds"), [("Enter", 3), ("Space", 3), ("e", 3), ("u", 1)])
def test_a_held_key_counts_once(visit_chromium, five, key, rounds):
    page = visit_chromium(five)
    page.check(0, 0)
    page.tab.focus("#board button")
    for _ in range(4):
        page.tab.keyboard.down(key)
    page.tab.keyboard.up(key)
    assert len(page.frames()) == rounds + 1


def test_give_up_plays_a_half_picked_round(visit):
    page = visit(game_page(shortest(Game(3, 2))))
    page.check(1)
    page.press("give-up")
    assert page.text("status").startswith("The bunny that beat you")
    assert page.told("checked") == [[1], []]
    page.press("back")
    page.check(1)
    page.press("give-up")
    assert "Caught in 2 rounds!" in page.text("status")
