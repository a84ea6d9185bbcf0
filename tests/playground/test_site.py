"""The built site in Chromium and Firefox. Python starts slowly, so the tests share one visit."""

from urllib.parse import parse_qsl

import pytest

from bunnyproof import Accepted, check_proof
from playground.build import build
from tests.playground.visitor import Visitor, served
from tests.support import bunny, require_tool
from tests.views.page.browsers import Chromium, Firefox

pytestmark = pytest.mark.browser
in_chromium = pytest.mark.parametrize("visit", [Chromium], indirect=True, ids=["Chromium"])

DESKTOP = (1280, 900, "light", "reduce")
SWEEP_WINS = "proved Every bunny is caught within 196 rounds."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    require_tool("npm")
    folder = tmp_path_factory.mktemp("host") / "playground"
    build(folder)
    return folder


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def visit(request, site):
    with served(site) as server, request.param.started() as browser:
        visitor = Visitor(browser, server)
        visitor.addresses = []
        if request.param is Chromium:
            browser.tab.context.on("request", lambda sent: visitor.addresses.append(sent.url))
        browser.prepare(*DESKTOP)
        browser.open(server.address)
        visitor.opening = (visitor.verdict(), visitor.text("#command"), list(server.requested))
        yield visitor


@pytest.fixture
def visitor(visit):
    """Any script error, anything that a policy blocks, and any request elsewhere fails the test."""
    yield visit
    complaints = visit.browser.complaints.copy()
    visit.browser.complaints.clear()
    assert complaints == []
    assert [each for each in visit.addresses if not each.startswith(visit.server.address)] == []


def test_it_opens_on_the_wrong_sweep_without_the_heavy_libraries(visitor):
    verdict, command, requested = visitor.opening
    assert verdict == "refuted A bunny escapes for ever."
    assert command == "bunny verify 100 '1..N, N-1..2, repeat'"
    wheels = {path.split("/")[-1].split("-")[0] for path in requested if path.endswith(".whl")}
    assert wheels == {"bunnyproof", "lark"}


def test_the_verdict_follows_the_typing_and_an_error_is_marked(visitor):
    visitor.follow_link(board=100, ask="search")
    visitor.type("strategy", "2,3,400,5")
    assert visitor.text("#strategy-error mark") == "400"
    assert visitor.of_each("[aria-invalid]", "(field) => field.name") == ["strategy"]
    assert visitor.type("strategy", "2..99,99..2") == SWEEP_WINS
    assert visitor.text("#strategy-error") == ""
    visitor.in_frame("(page) => page.getElementById('next').click()")
    assert visitor.status().startswith("Round 2")


def test_a_link_holds_the_whole_question_and_back_undoes_an_example(visitor):
    visitor.follow_link(board=5, strategy="2, 3, 4")
    visitor.click("#rules summary")
    verdict = visitor.type("poison", "1")
    visitor.click("#rules summary")
    assert verdict == "proved Every bunny is caught within 3 rounds."
    link = dict(parse_qsl(visitor.run("() => location.hash.slice(1)")))
    assert link == {"board": "5", "strategy": "2, 3, 4", "poison": "1"}

    visitor.click("#examples a:nth-of-type(2)")
    visitor.wait_until("document.querySelector('[name=board]').value === '100'")
    assert visitor.verdict() == SWEEP_WINS
    visitor.browser.back()
    visitor.wait_until("document.querySelector('[name=poison]').value === '1'")
    assert visitor.verdict() == verdict


@pytest.mark.parametrize(
    "field", [{"python": "x.py"}, {"bunny": "flies"}, {"ask": "census"}, {"edges": "1-2"}]
)
def test_a_link_that_the_form_cannot_hold_gets_no_verdict(visitor, field):
    assert visitor.follow_link(board=100, strategy="sweep", **field) == ""
    assert f"does not have: {next(iter(field))}." in visitor.text("#notice")


def test_a_file_is_read_and_its_names_stay_text(visitor):
    name = "<img src=x onerror=alert(1)>"
    visitor.follow_link(source="file", format="edges", strategy=f'"{name}", "{name}"')
    verdict = visitor.open_file("<b>.csv", f"source,target\n</script>,{name}\n{name},café\n")
    assert verdict == "proved Every bunny is caught within 2 rounds."
    assert name in visitor.facts()["Read as"] and name in visitor.status()
    assert visitor.of_each("main img, main b", "(part) => part.tagName") == []
    assert visitor.in_frame("(page) => page.images.length") == 0
    link = dict(parse_qsl(visitor.run("() => location.hash.slice(1)")))
    visitor.follow_link(board=5)
    assert visitor.follow_link(**link) == verdict

    assert "too large for a browser" in visitor.open_file("large.txt", "1 2\n" * 70_000)
    assert visitor.text("#command").startswith("bunny verify large.txt ")


def test_a_board_is_drawn_and_solved_by_keyboard(visitor):
    visitor.follow_link(board=5)
    visitor.focus("[name=source]")
    visitor.keys("ArrowRight", "ArrowRight", "Tab", "Enter")
    visitor.focus("#canvas button")
    # With a hole picked, each new hole goes on from the last. Then the ring is closed.
    visitor.keys("Enter", "Tab", "Enter", "Enter")
    visitor.focus("#canvas button")
    visitor.keys("Enter", "ArrowDown")
    visitor.focus("#strategy")
    visitor.keys(*["Tab"] * 6, "Enter")
    assert "with 2 checks a round" in visitor.verdict()
    assert "3 holes (1..3), 3 edges" in visitor.facts()["Board"]

    visitor.focus("#canvas button")
    visitor.keys("Delete")
    assert "2 rounds, with 1 check a round" in visitor.verdict()
    visitor.focus("#undo")
    visitor.keys("Enter")
    assert "with 2 checks a round" in visitor.verdict()


@in_chromium
def test_a_drawing_by_mouse_is_the_board_that_is_downloaded(visitor, tmp_path):
    tab = visitor.browser.tab
    visitor.follow_link(source="drawing")
    for x in (60, 160, 260, 360):
        tab.click("#canvas", position={"x": x, "y": 60})
    for hole in (1, 2):
        tab.click(f"#canvas button:nth-of-type({hole})")
    tab.check("#one-way")
    for hole in (3, 2):
        tab.click(f"#canvas button:nth-of-type({hole})")
    tab.drag_and_drop("#canvas button >> nth=3", "#canvas", target_position={"x": 200, "y": 200})
    assert visitor.of_each("#canvas [aria-pressed=true]", "(hole) => hole.textContent") == []
    tops = visitor.of_each("#canvas button", "(hole) => hole.offsetTop")
    assert tops[3] > tops[0] + 100
    visitor.verdict()
    with tab.expect_download() as download:
        visitor.click("#download-board")
    download.value.save_as(tmp_path / "drawing.dot")
    assert bunny("board", tmp_path / "drawing.dot", "--json").json["moves"] == [[1], [0], [1], []]


def test_the_shortest_sequence_is_explained_and_can_be_edited(visitor):
    visitor.follow_link(board="grid:4x4")
    assert "12 rounds, with 3 checks a round" in visitor.ask("search")
    visitor.click("#explanation summary")
    visitor.wait_until("document.querySelector('#paragraphs p + p')")
    assert "Why it wins" in visitor.text("#paragraphs")
    visitor.click("#explanation summary")
    visitor.click("#use-sequence")
    assert visitor.verdict().endswith("every bunny is caught within 12 rounds.")


@in_chromium
@pytest.mark.parametrize("question", [("grid:3x3", "search"), (3, "duel")], ids=str)
def test_the_proof_that_is_downloaded_is_accepted(visitor, question, tmp_path):
    visitor.follow_link(board=question[0], ask=question[1])
    with visitor.browser.tab.expect_download() as download:
        visitor.click("#download-proof")
    download.value.save_as(tmp_path / "proof.json")
    assert isinstance(check_proof(tmp_path / "proof.json"), Accepted)
    assert any(address.endswith(".wasm") for address in visitor.addresses)


def test_odds_and_a_proof_for_every_n(visitor):
    visitor.follow_link(board=100, strategy="stride", ask="odds")
    assert visitor.facts("#figures")["Mean"] == "66.635488"
    assert visitor.has_fetched("numpy") and not visitor.has_fetched("z3_solver")
    visitor.type("strategy", "1..N,2..N")
    assert "holds exactly for even N" in visitor.ask("prove")


def test_the_duel_is_solved_with_the_highs_of_the_browser(visitor):
    assert "the mean round of capture is 9/5" in visitor.follow_link(board=3, ask="duel")
    assert "by round 5 is 41/54" in visitor.follow_link(board=6, ask="duel", deadline=5)
    assert visitor.has_fetched("highs.wasm")


def test_the_game_can_be_won(visitor):
    visitor.follow_link(board=3, ask="play")
    for _ in range(2):
        visitor.in_frame("(page) => page.querySelectorAll('#board .hole')[1].click()")
    assert "Caught" in visitor.status()


def test_long_work_shows_progress_and_can_be_stopped(visitor):
    visitor.start_link(board="knight:8x8", ask="search")
    visitor.wait_until("document.getElementById('progress-detail').textContent.includes('check')")
    visitor.focus("#stop")
    visitor.keys("Enter")
    assert visitor.verdict() == "Stopped."
    assert visitor.text("#command") == "bunny search knight:8x8"
    assert visitor.run("() => document.activeElement.value") == "search"
    assert visitor.follow_link(board=100, strategy="sweep") == SWEEP_WINS


@in_chromium
def test_a_new_question_ends_long_work_and_a_lost_download_can_be_tried_again(visitor):
    visitor.start_link(board="knight:8x8", ask="search")
    visitor.wait_until("document.getElementById('progress-detail').textContent.includes('check')")
    visitor.server.withheld.append("numpy")
    visitor.follow_link(board=5, strategy="sweep", ask="odds")
    visitor.server.withheld.clear()
    visitor.browser.complaints.clear()
    assert "numpy could not be fetched" in visitor.text("#notice")
    visitor.ask("odds")
    assert visitor.facts("#figures")["Worst case"] == "6"


@pytest.mark.parametrize(
    "question",
    [{"board": 100, "strategy": "bounce"}, {"source": "drawing", "holes": "93-50", "ask": "play"}],
)
def test_nothing_is_cut_off_on_a_phone(visitor, question):
    visitor.browser.prepare(320, 640, "light", "reduce")
    try:
        visitor.follow_link(**question)
        visitor.of_each("form details", "(part) => part.open = true")
        assert visitor.run("() => document.documentElement.scrollWidth") <= 320
        overflow = "(page) => page.body.scrollHeight - page.documentElement.clientHeight"
        assert visitor.in_frame(overflow) <= 1
    finally:
        visitor.of_each("form details", "(part) => part.open = false")
        visitor.browser.prepare(*DESKTOP)
