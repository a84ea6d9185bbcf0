"""The page of a verdict, in a real browser."""

from itertools import combinations, islice, repeat
from math import dist

import networkx as nx
import pytest

from bunnyproof import Game, load_board, reachable_sets, verify
from strategies.sequence import unroll
from tests.support import BUNNIES, bunny
from verifier.model.verdict import Impossible, Solved, Unfinished
from verifier.views.page import verdict_page


def proof(holes):
    return verify(Game(load_board(holes)), "sweep")


def test_the_keys_the_slider_and_the_diagram_keep_in_step(visit_chromium):
    page = visit_chromium(verdict_page(proof(5)))
    assert page.text("word") == "Proved"
    assert page.text("heading") == "Every bunny is caught within 6 rounds."
    cursor = page.tab.locator("#cursor")
    first = cursor.bounding_box()
    page.keys("ArrowLeft", "ArrowRight", "ArrowRight")
    assert page.text("status").startswith("Round 3 of 6. The bunny may be in 4 of 5 holes. Check 4")
    assert page.text("round") == "3"
    assert cursor.bounding_box()["y"] == pytest.approx(first["y"] + 2 * first["height"], abs=1)
    assert (page.marked("reachable"), page.marked("other-parity")) == ([0, 2, 3, 4], [3])
    page.tab.get_by_role("slider", name="Round").press("ArrowRight")
    assert page.text("status").startswith("Round 4 of 6.")
    page.tab.mouse.click(first["x"] + 5, first["y"] + 6.5 * first["height"])
    assert "The reachable set is empty" in page.text("status")


def test_the_diagram_paints_the_reachable_sets_by_parity(visit):
    page = visit(verdict_page(proof(5)))
    painted = page.of_part(
        "diagram",
        """(canvas) => {
          const row = document.getElementById("cursor");
          const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return [0, 1, 2, 3].map((at) => [0, 1, 2, 3, 4].map((hole) => {
            const x = row.offsetLeft + ((hole + 0.1) * row.offsetWidth) / 5;
            const y = row.offsetTop + (at + 0.5) * row.offsetHeight;
            const first = 4 * (Math.floor(y) * pixels.width + Math.floor(x));
            const [red, , blue, alpha] = pixels.data.subarray(first);
            return alpha ? (blue > red ? "b" : "o") : ".";
          }).join(""));
        }""",
    )
    assert painted == ["bobob", ".bobo", "b.bob", ".b.b."]


@pytest.mark.parametrize("kind", BUNNIES)
def test_a_repeating_sequence_is_unrolled_with_its_escape(visit, kind):
    game = Game(load_board("grid:3x4", base=0), bunny=kind, start=[0, 5, 6])
    verdict = verify(game, "{0, 5}, wait, repeat(1, {6, 7}, 2)")
    page = visit(verdict_page(verdict))
    assert page.text("heading") == "With 2 checks a round, a bunny escapes for ever."
    sets = page.told("reachable")
    assert len(sets) >= 12
    numbers = range(1, len(sets) + 1)
    assert sets == [list(holes) for holes in reachable_sets(game, verdict.sequence, numbers)]
    assert page.walk() == list(islice(unroll(verdict.walk, verdict.loop_start), len(sets)))
    assert "repeat for ever" in page.text("diagram-note")


@pytest.mark.parametrize(
    ("command", "statement"),
    [
        ("verify 100 sweep --within 90 --picture none", "Claim caught by round 90"),
        ("verify 6 2..5 --repair --traces 3 --picture none", "In all 2..5, 5..2"),
        ("hunters cycle:5", "Obstruction the whole board is needed"),
        ("search 5 --all --base 0", "read it back with --base 0"),
    ],
)
def test_the_page_says_all_that_the_terminal_says(visit, tmp_path, command, statement):
    file = tmp_path / "answer.html"
    told = bunny(*command.split(), "--html", file).prose
    page = visit(file.read_text(encoding="utf-8"))
    facts = " ".join(page.of_each("#facts dt, #facts .text", "(part) => part.textContent"))
    assert statement in " ".join(facts.split())
    shown = f"{page.text('word')}: {page.text('heading')} {facts}"
    assert shown.lower().split() == told.lower().split()


def test_a_missed_deadline_is_not_taken_for_a_losing_sequence(visit):
    page = visit(verdict_page(verify(Game(load_board(100)), "sweep", within=90)))
    facts = page.text("facts").splitlines()
    assert "without the deadline, every bunny is caught within 196 rounds." in facts
    reasons = [fact for fact in facts if "never" in fact]
    assert reasons and all(reason.startswith("Up to round 90: ") for reason in reasons)


def test_a_refuted_hunt_ends_with_the_chance_that_its_header_gives(visit, tmp_path):
    bunny("verify", 5, "2,3,4,2,3,4", "--within", 5, "--html", tmp_path / "page.html")
    page = visit((tmp_path / "page.html").read_text(encoding="utf-8"))
    page.press("show-chances")
    assert page.walk()[-2:] == [4, 3]
    assert page.text("status").startswith("After round 5.")
    assert "a chance of 3/20" in page.text("facts")
    assert "still free with chance 15%" in page.text("chance")


def test_probabilities_follow_the_weights_and_are_not_guessed(visit):
    graph = nx.Graph([(1, 2, {"weight": 3}), (2, 3, {"weight": 1})])
    page = visit(verdict_page(verify(Game(graph, start=[2], weights=True), "1, 1")))
    page.press("show-chances")
    assert (page.told("75%")[1], page.told("25%")[1]) == ([0], [2])
    page = visit(verdict_page(verify(Game(graph, start=[2]), "1, 1")), state="#probabilities=on")
    assert not page.is_shown("show-chances") and not page.is_shown("chance")


def test_the_other_verdicts_say_what_they_are(visit):
    game, sequence = proof(5).game, proof(5).sequence
    for verdict, word, words, frames in [
        (verify(game, repeat(1), horizon=9), "Unknown", "has not won after 9 rounds", 10),
        (Solved(game, sequence, 6, True, {}), "Proved", "The shortest guaranteed", 7),
        (Unfinished("time ran out", game, sequence, 4, True, {}), "Unknown", "fewer than 4", 7),
        (Unfinished("time ran out", game, None, 4, True, {}), "Unknown", "Time ran out", 1),
        (Impossible(Game(nx.cycle_graph(4), 1), {}), "Refuted", "No sequence with 1 check", 1),
    ]:
        page = visit(verdict_page(verdict))
        assert (page.text("word"), len(page.frames())) == (word, frames)
        assert words in page.text("heading") + page.text("facts")
        assert page.is_shown("round") == (frames > 1)


@pytest.mark.parametrize("board", ["100", "cycle:61", "grid:6x7", "binary-tree:4"])
def test_a_board_fits_a_phone_and_no_holes_overlap(visit_chromium, board):
    page = visit_chromium(verdict_page(verify(Game(load_board(board)), "1, 2")), width=360)
    assert page.run("() => document.documentElement.scrollWidth") == 360
    boxes = page.boxes("#board .hole")
    assert all(box["left"] > 0 and box["right"] < 360 for box in boxes)
    assert all(
        dist((a["x"], a["y"]), (b["x"], b["y"])) > a["width"] for a, b in combinations(boxes, 2)
    )


def test_the_page_follows_the_colour_scheme(visit_chromium):
    def brightness(scheme):
        body = visit_chromium(verdict_page(proof(5)), scheme=scheme).tab.locator("body")
        colours = body.evaluate(
            "(b) => [getComputedStyle(b).backgroundColor, getComputedStyle(b).color]"
        )
        return [int(colour[4:].split(",")[0]) > 128 for colour in colours]

    assert (brightness("light"), brightness("dark")) == ([True, False], [False, True])


def test_the_policy_blocks_every_load_and_every_other_script(visit_chromium):
    page = visit_chromium(verdict_page(proof(5)))
    blocked = page.tab.evaluate(
        """() => new Promise((resolve) => {
          const directives = [];
          document.addEventListener("securitypolicyviolation", (event) => {
            if (directives.push(event.effectiveDirective) === 3) resolve(directives.sort());
          });
          setTimeout(() => resolve(directives), 10000);
          fetch("data:,text").catch(() => {});
          new Image().src = "data:image/svg+xml,<svg/>";
          document.body.appendChild(document.createElement("script")).text = "document.title = 1";
        })"""
    )
    assert blocked == ["connect-src", "img-src", "script-src-elem"]
    assert page.tab.title() == "path:5: proved"
    page.browser.complaints.clear()
