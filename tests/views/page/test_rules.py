"""The page under every combination of rules, against brute force."""

import shlex
from collections import Counter

import networkx as nx
import pytest

from bunnyproof import Game, InputError, load_board, verify
from tests.rules.combinations import COMBINATIONS, name_of, random_games
from tests.support import Rules, bunny
from verifier.model.flight import AnyMove
from verifier.model.verdict import Unfinished
from verifier.views.page import answer_page, board_arguments, game_page, verdict_page
from verifier.views.page.command import verify_command
from verifier.views.terminal import Answer

# One script plays the rounds and reads every frame, since each call to the browser is slow.
PLAY = """(picks) => {
  const part = (id) => document.getElementById(id);
  const holes = [...document.querySelectorAll("#board .hole")];
  const labels = () => holes.map((hole) => hole.getAttribute("aria-label").split(", "));
  const frames = () => Array.from({ length: part("round").max }, (_, at) => {
    part("round").value = at + 1;
    part("round").dispatchEvent(new Event("input"));
    const [status, free] = ["status", "chance"].map((id) => part(id).textContent);
    return { holes: labels(), status, free };
  });
  part("show-chances").click();
  const offered = [];
  for (const round of picks) {
    for (const hole of round.holes) {
      offered.push([...holes.keys()].filter((at) => !labels()[at].includes("too far to walk")));
      holes[hole].click();
    }
    if (round.isShort) part("end-round").click();
  }
  const played = frames();
  part("give-up").click();
  return { offered, played, replayed: frames() };
}"""


def unsolved(game):
    return Unfinished("time ran out", game, None, 1, False, {})


def random_play(by_rules, checks, chance):
    """The holes picked in each round until the hunt is won, and the choices that each pick had."""
    picks, choices = [], []
    while len(picks) < 6 and by_rules.worst_case(picks) is None:
        if by_rules.hunter == "walk" and picks:
            options = [sorted({at, *by_rules.graph.adj[at]}) for at in picks[-1]]
            picks.append(tuple(map(chance.choice, options)))
        elif by_rules.hunter == "walk":
            options = [by_rules.holes] * checks
            picks.append(tuple(map(chance.choice, options)))
        else:
            picks.append(chance.choice(by_rules.all_rounds(checks)))
            options = [by_rules.holes] * len(picks[-1])
        choices += options
    return picks, choices


def chances_by_round(by_rules, rounds):
    """Before each round and after the last: the chance of being free and in each state."""
    mass = Counter(dict.fromkeys(by_rules.start, 1 / len(by_rules.start)))
    yield mass
    for at, checks in enumerate(rounds):
        before, mass = mass, Counter()
        for state, chance in before.items():
            for to in by_rules.step([state], checks, rounds[:at]):
                mass[to] += chance / len(by_rules.moves(state, checks))
        yield mass


def holes_told(by_rules, frame, fact):
    pairs = zip(by_rules.holes, frame["holes"], strict=True)
    return {hole for hole, facts in pairs if fact in facts}


def percent(text):
    return float(next(word for word in text.split() if "%" in word).strip("<>%."))


def assert_frame_shows(by_rules, frame, mass):
    holes = {by_rules.hole(state) for state in mass}
    assert holes_told(by_rules, frame, "reachable") == holes - {None}
    assert ("or in none" in frame["status"]) == (None in holes)
    if mass:
        assert percent(frame["free"]) == pytest.approx(100 * mass.total(), abs=1)
    for hole, facts in zip(by_rules.holes, frame["holes"], strict=True):
        if hole in holes:
            own = sum(chance for state, chance in mass.items() if by_rules.hole(state) == hole)
            assert percent(facts[2]) == pytest.approx(100 * own / mass.total(), abs=1)


def holes_walked(by_rules, frames):
    return [min(holes_told(by_rules, f, "the bunny is here"), default=None) for f in frames]


@pytest.mark.parametrize("combination", COMBINATIONS, ids=name_of)
def test_a_played_game_agrees_with_brute_force(visit_chromium, combination):
    play_at_random(visit_chromium, combination)


def test_the_games_with_the_most_rules_agree_in_every_browser(visit):
    for combination in sorted(COMBINATIONS, key=len)[-3:]:
        play_at_random(visit, combination)


def play_at_random(visit, combination):
    drawn = random_games(combination, 6, most_holes=8)
    by_rules, chance = max(drawn, key=lambda pair: len(pair[0].start))
    checks = min(chance.randint(1, 2), len(by_rules.holes))
    rounds, choices = random_play(by_rules, checks, chance)
    page = visit(game_page(unsolved(by_rules.game(checks))))
    index = by_rules.holes.index
    picks = [{"holes": list(map(index, held)), "isShort": len(held) < checks} for held in rounds]
    seen = page.run(PLAY, picks)

    assert seen["offered"] == [list(map(index, holes)) for holes in choices]
    for frame, mass in zip(seen["played"], chances_by_round(by_rules, rounds), strict=True):
        assert_frame_shows(by_rules, frame, mass)
    for at, frame in enumerate(seen["played"][:-1]):
        assert holes_told(by_rules, frame, "checked") == set(rounds[at])
        assert holes_told(by_rules, frame, "poisoned") == by_rules.poisoned(rounds[at], rounds[:at])
    states = by_rules.start
    for at, frame in enumerate(seen["played"][1:]):
        missed = [state for state in states if by_rules.hole(state) not in rounds[at]]
        landings = {by_rules.hole(to) for each in missed for to in by_rules.moves(each, rounds[at])}
        deadly = by_rules.poisoned(rounds[at], rounds[:at])
        assert holes_told(by_rules, frame, "cleared by poison") == landings & deadly
        states = by_rules.step(states, rounds[at], rounds[:at])
    won = by_rules.worst_case(rounds) is not None
    assert ("Caught in" in seen["played"][-1]["status"]) == won
    # The bunny that is caught last gets through all rounds but the last.
    survived = rounds[:-1] if won else rounds
    if survived:
        escapes = [list(map(by_rules.hole, walk)) for walk in by_rules.escaping_walks(survived)]
        assert holes_walked(by_rules, seen["replayed"])[: len(escapes[0])] in escapes


def test_a_hunter_cannot_be_sent_further_than_it_walks(visit):
    page = visit(game_page(unsolved(Game(load_board(9), 2, hunter="walk"))))
    assert not page.is_enabled("end-round")
    page.check(0, 0, 2, 1, 8, 0)
    page.check(2)
    page.press("end-round")
    page.press("end-round")
    assert page.told("checked") == [[0], [0, 1], [0, 2], [0, 2], []]
    assert "Pick where hunter 1 goes from 3." in page.text("status")


def test_hunters_that_share_a_hole_are_counted_and_a_refused_step_is_told(visit):
    game = Game(load_board(9), 3, hunter="walk")
    page = visit(game_page(unsolved(game)))
    page.check(2, 2, 2, 7)
    assert "8 is too far" in page.text("status")
    assert page.of_each("#board .hunters", "(tag) => tag.innerText")[1:4] == ["", "×3", ""]
    page.check(3)
    assert "too far" not in page.text("status")
    assert page.told("2 hunters") == [[], [2]]
    # Only the second round shows where the third hunter must have been in the first.
    page = visit(verdict_page(verify(game, "{1, 5}, {1, 4, 6}")))
    assert page.told("2 hunters") == [[4], [], []]


def test_what_poison_cleared_is_shown_and_said(visit):
    page = visit(game_page(unsolved(Game(load_board(5), 1, poison=1))))
    page.check(1)
    assert page.marked("cleared") == [1]
    assert "Poison cleared 2." in page.text("status")


def test_a_dead_end_that_catches_is_marked_and_told(visit):
    game = Game(nx.DiGraph([(1, 2)]), dead_end="caught")
    page = visit(verdict_page(verify(game, "wait, wait")))
    assert (page.marked("trap"), page.told("reachable")) == ([1], [[0, 1], [1], []])
    page.go_to(1)
    assert "The bunny shown is caught in 2, a dead end." in page.text("status")


def test_a_verdict_shows_the_landing_in_poison_and_the_state_in_no_hole(visit):
    page = visit(verdict_page(verify(Game(load_board(2), start=[1], poison=1), "2")))
    assert (page.walk(), page.told("poisoned")) == ([0, 1], [[1], [1]])
    assert "The bunny shown has landed in poison." in page.text("status")
    leaving = Rules(nx.DiGraph([(0, 1), (1, 2)]), start=[0], hole_of={0: 7, 1: 8})
    page = visit(verdict_page(verify(leaving.game(), "8, 7, 7")))
    assert page.told("the bunny is here")[:3] == [[0], [1], []]
    page.go_to(2)
    assert "The bunny shown is in no hole, in the state 2." in page.text("status")


def test_the_command_carries_every_rule_and_the_format(tmp_path):
    file, page = tmp_path / "line.gml", tmp_path / "page.html"
    file.write_text("1 2\n2 3\n3 4\n")
    flags = "--format edges --checks 2 --bunny flee --jump 1,2 --stay-at '1, 4' --poison 2"
    flags += " --hunter walk --dead-end caught --start 2..4"
    assert bunny("play", file, *shlex.split(flags), "--html", page).code == 0
    assert f"bunny verify ./line.gml {flags}" in page.read_text(encoding="utf-8")


def test_hidden_states_have_a_command_only_if_a_file_gives_them(tmp_path):
    game = Game(nx.path_graph(3), hole_of={0: 1, 1: 1})
    assert verify_command(game, ["graph"])["opening"] is None
    file = tmp_path / "states.gml"
    file.touch()
    arguments = board_arguments(game.states, str(file), hole_of="room")
    opening = verify_command(game, arguments)["opening"]
    assert opening == "bunny verify ./states.gml --hole-of room --checks 1"


def test_what_the_page_does_not_know_is_refused(monkeypatch):
    class Homesick(AnyMove):
        pass

    result = unsolved(Game(load_board(3), 1))
    with monkeypatch.context() as patch:
        patch.setattr(Game, "chosen_rules", {"tunnels": True})
        with pytest.raises(InputError, match="does not take --tunnels"):
            answer_page(result, Answer())
    result.game.rules.choice = Homesick(result.game.moves)
    with pytest.raises(InputError, match="how this bunny chooses"):
        verdict_page(result)
