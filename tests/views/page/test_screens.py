"""The page on a small phone, on one held sideways, on paper, and in another page's frame."""

import pytest

from bunnyproof import Game, game_page, shortest, verdict_page, verify
from tests.views.page.test_newcomer import HOUSE, is_inside, unsolved_page, window


def test_the_status_is_whole_on_the_narrowest_phone(visit_chromium):
    page = visit_chromium(unsolved_page(Game(HOUSE, 3, poison=1)), width=320)
    page.check(0, 1, 4)
    page.press("give-up")
    words = """(status) => {
      const words = document.createRange();
      words.selectNodeContents(status);
      return words.getBoundingClientRect().toJSON();
    }"""
    assert is_inside(page.of_part("status", words), page.boxes("#status")[0])
    assert page.run("() => document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("size", [(568, 320), (844, 340)], ids=str)
@pytest.mark.parametrize("board", ["100", "grid:4x4"])
def test_on_a_phone_held_sideways_the_solution_plays_in_sight(visit_chromium, board, size):
    page = visit_chromium(game_page(shortest(Game(board))), *size)
    page.press("solution")
    rounds = int(page.of_part("round", "(slider) => slider.max")) - 1
    for frame in (0, rounds // 2, rounds - 1):
        page.go_to(frame)
        (check, *_), (board_frame,) = page.boxes("#board .checked"), page.boxes("#board-frame")
        assert is_inside(check, board_frame)
        parts = page.boxes("#board-frame, #status, #back, #transport")
        assert all(is_inside(part, window(*size)) for part in parts)


def test_a_print_has_the_whole_board_in_its_light_colours(visit_chromium):
    page = visit_chromium(game_page(shortest(Game(400))), scheme="dark")
    look = """() => {
      const hole = getComputedStyle(document.querySelector("#board .reachable"));
      const frame = document.getElementById("board-frame");
      const scrolls = frame.scrollHeight > frame.clientHeight;
      return [hole.backgroundColor, hole.printColorAdjust, scrolls];
    }"""
    on_screen = page.run(look)
    page.run(f"() => addEventListener('beforeprint', () => (window.onPaper = ({look})()))")
    page.tab.pdf()
    assert page.run("() => window.onPaper") == ["rgb(143, 196, 236)", "exact", False]
    assert page.run(look) == on_screen == ["rgb(36, 101, 156)", "exact", True]


@pytest.mark.parametrize(
    "loading",
    [
        "frame.srcdoc = page",
        "frame.src = URL.createObjectURL(new Blob([page], {type: 'text/html'}))",
    ],
    ids=["srcdoc", "blob"],
)
def test_both_pages_work_in_a_frame(visit_chromium, loading):
    for html, button in [
        (verdict_page(verify(Game(5), "sweep")), "#next"),
        (game_page(shortest(Game(5))), "#board button"),
    ]:
        page = visit_chromium('<iframe id="frame" width="800" height="560"></iframe>')
        page.run(f"(page) => {{ {loading}; }}", html)
        frame = page.tab.frame_locator("#frame")
        frame.locator(button).first.click()
        assert "Round 2" in frame.locator("#status").inner_text()
