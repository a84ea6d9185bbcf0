"""The checker that is proved in Lean answers as the one in Python does.

The program is built into the user's cache, so once for all tests, workers and runs.
"""

import json
import os
import re
import shutil
import subprocess
from collections import Counter
from importlib.metadata import version
from itertools import islice

import networkx as nx
import pytest

from bunnyproof import Accepted, Game, check_proof, load_board, shortest, verify
from tests.checker.cases import FALSE, NO_PROOFS, TRUE
from tests.checker.mutants import disagreement, files
from tests.checker.proofs import SWEEP, at_least, captures, escapes, under, walked
from tests.support import ROOT, Rules, bunny, require_tool
from verifier import checker
from verifier.export.proof import proof_text
from verifier.lean_checker import build
from verifier.lean_checker.process import LeanChecker

SWEEP_TEXT = json.dumps(captures(SWEEP, 6))


@pytest.fixture(scope="module")
def lean_program():
    require_tool("lake")
    return build.built_checker().program


@pytest.fixture(scope="module")
def lean(lean_program):
    with LeanChecker(build.built_checker()) as lean_checker:
        yield lambda proof: lean_checker.judge(as_bytes(proof))


def as_bytes(proof):
    return proof if isinstance(proof, bytes) else json.dumps(proof).encode()


def saved(folder, proofs):
    for number, proof in enumerate(proofs):
        (folder / f"{number}.json").write_bytes(as_bytes(proof))
    return [folder / f"{number}.json" for number in range(len(proofs))]


# ------------------------------------------------------------------------------------ the verdicts


def test_true_proofs_are_accepted(lean):
    assert [proof for proof in TRUE if lean(proof) != ("proved", None)] == []


def test_each_forgery_fails_its_obligation(lean):
    assert [lean(proof) for _, proof in FALSE] == [("refuted", name) for name, _ in FALSE]


def test_what_is_no_proof_is_refused(lean):
    no_proofs = [proof for proofs in NO_PROOFS.values() for proof in proofs]
    assert [proof for proof in no_proofs if lean(proof)[0] != "malformed"] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"rounds": 6', '"rounds": 1, "rounds": 6'),
        ('"rounds": 6', '"r\\u006funds": 6, "rounds": 6'),
        *(('"rounds": 6', f'"rounds": {six}') for six in ("6.0", "6e0", "06", "+6", '"6"', "6,")),
        ('"checks": 1', '"checks": true'),
        ('"checks": 1', '"checks": ' + "1" * 4301),
        ('"evidence": {}', '"evidence": NaN'),
        ('"evidence": {}', '"evidence": "\ud800"'),
        ('"evidence": {}', '"evidence": "\n"'),
        ('"evidence": {}', '"evidence": ' + "[" * 100_000),
        ('"evidence": {}}', '"evidence": {}} {}'),
        ('"evidence": {}}', '"evidence": {}}\0'),
        (SWEEP_TEXT, ""),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_both_readers_are_strict(lean, old, new):
    data = SWEEP_TEXT.replace(old, new).encode(errors="surrogatepass")
    assert lean(data)[0] == checker.check_bytes(data).verdict == "malformed"


def test_names_that_look_alike_stay_different(lean):
    names = ["\ud83d", "\\ud83d", "\\55357", "😀", "\ude00", "1", 1, "é", "e\u0301", "\\", "\\\\"]
    game = Rules(nx.empty_graph(names))
    proof = captures([[name] for name in names], len(names), game)
    assert lean(proof) == ("proved", None)
    assert lean(json.dumps(proof).replace("\\ud83d\\ude00", "😀", 1).encode()) == ("proved", None)


def test_forged_and_damaged_proofs_get_the_same_answer(lean):
    verdicts = Counter()
    for data in islice(files(seed=0), 3000):
        in_python, in_lean = checker.check_bytes(data, seconds=5)[::2], lean(data)
        assert not disagreement(in_python, in_lean), data
        verdicts[in_lean[0]] += 1
    assert min(verdicts["proved"], verdicts["refuted"], verdicts["malformed"]) > 300
    assert verdicts["unknown"] < 30


def test_masks_of_many_words_and_long_hunts(lean):
    """Random boards are small. These need more than one machine word, or one block of the index."""
    wide = [Game(load_board("spider:40,40,2"), 2), Game(load_board("cycle:70"), 2, "stay")]
    long = [Game(load_board("20000")), Game(load_board("200"), bunny="flee")]
    for verdict in [*map(shortest, wide), *(verify(game, "sweep") for game in long)]:
        assert lean(proof_text(verdict).encode()) == ("proved", None)

    ring = Rules(nx.cycle_graph(130))
    opposite_pairs = [f"{1 << hole | 1 << (hole + 2) % 130:x}" for hole in range(130)]
    too_large = [f"{(1 << 130) - 1 - spoiler:x}" for spoiler in range(1, 5000)]
    layers = [opposite_pairs[:1], too_large + opposite_pairs]
    assert lean(at_least(3, ring, rule="sets", layers=layers)) == ("proved", None)
    layers = [opposite_pairs[:1], too_large]
    assert lean(at_least(3, ring, rule="sets", layers=layers)) == ("refuted", "layers-closed")


def test_poison_may_outlast_any_number_of_rounds(lean):
    assert lean(under(escapes([[0]], 0, [2, 3], 0), poison=10**30)) == ("proved", None)


def test_the_theorem_rests_on_the_standard_axioms(lean_program):
    log = lean_program.with_name("build.log").read_text("utf-8")
    assert "check_sound' depends on axioms: [propext, Classical.choice, Quot.sound]" in log


def test_the_checker_takes_no_short_cuts():
    sources = "".join(build.project_files().values())
    assert "theorem check_sound" in sources and "fewest_rounds_on_line" not in sources
    assert not re.findall(
        r"\b(?:sorry|axiom|partial|unsafe|extern|implemented_by|csimp)\b", sources
    )


# ------------------------------------------------------------------------------------- the command


@pytest.mark.usefixtures("lean_program")
def test_every_kept_proof_is_accepted():
    patterns = ["proofs/*.json", "proofs/duels/*.json", "tests/checker/format-*/*.json"]
    kept = [path for pattern in patterns for path in ROOT.glob(pattern)]
    answer = bunny("check", "--lean", "--json", *kept)
    assert answer.code == 0
    assert [proof["verdict"] for proof in answer.json["proofs"]] == ["proved"] * len(kept)


def verdicts_in(answer):
    """Without the fields that tell the two checkers apart."""
    proofs = [proof | {"lean_statement": None} for proof in answer.json["proofs"]]
    return answer.code, answer.err, answer.json["verdict"], proofs


@pytest.mark.usefixtures("lean_program")
@pytest.mark.parametrize("flags", [["--json"], ["--json", "--moves"]])
def test_the_command_answers_as_without_lean(tmp_path, flags):
    encoded = [SWEEP_TEXT.encode(encoding) for encoding in ("utf-16", "utf-8-sig")]
    true, false, broken, *others = saved(tmp_path, [TRUE[0], FALSE[0][1], b"{", *encoded])
    missing = tmp_path / "missing.json"
    for code, paths in [(0, [true, *others]), (1, [false, true]), (2, [broken, true, missing])]:
        answer = bunny("check", "--lean", *flags, *paths)
        assert verdicts_in(answer) == verdicts_in(bunny("check", *flags, *paths))
        assert answer.code == code


def test_the_checker_in_python_names_itself():
    proof, ours = ROOT / "proofs/sweep.json", version("bunnyproof")
    assert f"the checker of bunnyproof {ours} in Python" in bunny("check", proof).prose
    named = bunny("check", "--json", proof).json["checker"]
    assert named == {"name": "python", "version": ours, "lean_version": None}


def test_the_checker_in_lean_names_itself(lean_program):
    proof, ours = ROOT / "proofs/sweep.json", version("bunnyproof")
    its_own_version = alone(lean_program, proof).stdout.splitlines()[0].split()[-1]
    text = bunny("check", "--lean", proof).prose
    assert f"the checker of bunnyproof {ours} in Lean {its_own_version}" in text
    named = bunny("check", "--lean", "--json", proof).json["checker"]
    assert named == {"name": "lean", "version": ours, "lean_version": its_own_version}


@pytest.mark.usefixtures("lean_program")
def test_the_library_offers_it():
    assert isinstance(check_proof(ROOT / "proofs/sweep.json", lean=True), Accepted)


@pytest.mark.usefixtures("lean_program")
def test_the_next_file_is_checked_after_a_time_limit(tmp_path):
    endless = captures([[0]], checker.MAX_ROUNDS, Rules(nx.cycle_graph(200), "flee"), repeat_from=0)
    paths = saved(tmp_path, [endless, TRUE[0]])
    answer = bunny("check", "--lean", "--json", "--time-limit", "2", *paths)
    assert answer.code == 3
    assert [proof["failed"] for proof in answer.json["proofs"]] == ["limit", None]


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_a_checker_that_crashes_proves_nothing(tmp_path):
    program = script(tmp_path / "checker", "printf proved; kill -SEGV $$")
    with LeanChecker(build.BuiltChecker(program, "4.33.0")) as crashing:
        outcome, _ = crashing.check_file(ROOT / "proofs/sweep.json")
    assert outcome.verdict == "unknown" and "crashed" in outcome.cause


# ------------------------------------------------------------------------------- the program alone


def alone(program, *arguments, given=""):
    command = [program, *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("arguments", [[], ["--serve"], ["-"], ["--help"]], ids=str)
@pytest.mark.parametrize("given", ["", "\n", SWEEP_TEXT], ids=["nothing", "blank", "a proof"])
def test_checking_nothing_is_no_success(lean_program, arguments, given):
    ended = alone(lean_program, *arguments, given=given)
    assert ended.returncode == 2 and "proved" not in ended.stdout


def test_the_exit_code_covers_every_file_and_every_request(lean_program, tmp_path):
    forgery = json.dumps(captures(SWEEP, 5))
    for code, texts in [(0, [SWEEP_TEXT]), (1, [forgery, SWEEP_TEXT]), (2, [SWEEP_TEXT, "{"])]:
        requests = "".join(f"{len(text)}\n{text}" for text in texts)
        assert alone(lean_program, "--serve", given=requests).returncode == code
        paths = saved(tmp_path, [text.encode() for text in texts])
        assert alone(lean_program, *paths).returncode == code


# ------------------------------------------------------------------------------------ Lean's words


@pytest.fixture
def words_of(lean_program, tmp_path):
    """The lines of the statement that the program prints when it runs without Python."""

    def words(proof):
        ended = alone(lean_program, *saved(tmp_path, [proof]))
        assert ended.returncode == 0, ended.stdout
        return [line.strip() for line in ended.stdout.splitlines()[2:]]

    return words


def test_lean_says_what_it_proved(words_of):
    assert words_of(captures(SWEEP, 6)) == [
        "The sequence guarantees capture, and its worst case is 6 rounds.",
        "Hunter: up to 1 check a round, in any holes.",
        "Bunny: it starts in any hole. After each miss it must take one of the moves."
        " Where it cannot, it stays.",
        "Holes: 0, 1, 2, 3, 4.",
        "Moves: 0 -> 1; 1 -> 0, 2; 2 -> 1, 3; 3 -> 2, 4; 4 -> 3.",
        "Sequence: 1, 2, 3, 3, 2, 1.",
    ]


ONE_ROUND = under(at_least(1)) | {"evidence": {}}
IN_FORMAT_3 = ONE_ROUND | {"format": "bunny-proof/3"}
WITHIN = ONE_ROUND["claim"] | {"fewest_checks": True, "within": 9}
HIDDEN = {"holes": ["a", "b"], "states": [5, 6, 7, 8, 9], "hole_of": [0, 1, None, 1, 0]}


@pytest.mark.parametrize(
    ("proof", "words"),
    [
        (ONE_ROUND, "No sequence guarantees capture in fewer than 1 round."),
        (under(ONE_ROUND, checks=3), "up to 3 checks a round"),
        (under(ONE_ROUND, start=[0, 0, 0, 0, 3]), "starts in one of the holes (0, 0, 0, 0, 3)"),
        (under(ONE_ROUND, bunny="stay"), "it may stay put, or take"),
        (under(ONE_ROUND, bunny="flee"), "It flees"),
        (under(ONE_ROUND, jump=[2, 3]), "distance along the moves is one of [2, 3]"),
        (under(ONE_ROUND, holes=[5, 6, 7, 8, 9], stay_at=[1]), "also stay put in the holes (6)"),
        (
            IN_FORMAT_3 | {"game": ONE_ROUND["game"] | {"dead_end": "caught"}},
            "it is caught in",
        ),
        (IN_FORMAT_3 | {"claim": WITHIN}, "no sequence guarantees capture within 9 rounds."),
        (under(ONE_ROUND, poison=2), "checked in the last 2 rounds"),
        (under(ONE_ROUND, moves=[[1], [], [2], [0], [0]]), "0 -> 1; 1 -> none; 2 -> 2;"),
        (under(ONE_ROUND, **HIDDEN), '5 in "a"; 6 in "b"; 7 in none; 8 in "b"'),
        (under(ONE_ROUND, **HIDDEN), "Moves: 5 -> 6; 6 -> 5, 7;"),
        (walked(captures(SWEEP, 6), SWEEP), "1 walking hunter"),
        (escapes([[], [0]], 1, [2, 3], 0), "The sequence does not guarantee capture."),
        (escapes([[], [0]], 1, [2, 3], 0), "Sequence, repeated for ever from round 2: {}, 0."),
        (ROOT / "proofs/ring.json", "shortest sequence that guarantees capture has 98 rounds."),
        (ROOT / "proofs/ring.json", "With fewer than 2 checks a round, no sequence guarantees"),
        (ROOT / "tests/checker/format-1/impossible-refuge.json", "not even an endless one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_rule_and_claim_is_in_the_words(words_of, proof, words):
    lines = words_of(proof if isinstance(proof, dict) else proof.read_bytes())
    assert words in " ".join(lines)


def test_a_name_cannot_pass_for_words_of_the_statement(words_of):
    names = ['a" b', "\t\n\x1b", "é,\\u{20}, ", "1", 1]
    holes = r'Holes: "a\u{22}\u{20}b", "\u{9}\u{a}\u{1b}", "\u{e9},\\u{20}, ", "1", 1.'
    assert holes in words_of(under(ONE_ROUND, holes=names))


def test_the_command_shows_leans_words_only_for_what_is_proved(words_of, tmp_path):
    words = words_of(captures(SWEEP, 6))
    true, false = saved(tmp_path, [captures(SWEEP, 6), captures(SWEEP, 5)])
    proofs = bunny("check", "--lean", "--json", true, false).json["proofs"]
    assert [proof["lean_statement"] for proof in proofs] == ["\n".join(words), None]
    assert f"Lean proved {' '.join(words)}" in bunny("check", "--lean", true).prose
    assert "Lean proved" not in bunny("check", "--lean", false).prose


@pytest.mark.usefixtures("lean_program")
def test_a_long_line_of_leans_words_is_whole_only_with_moves(tmp_path):
    path = tmp_path / "long.json"
    assert bunny("verify", "300", "sweep", "--proof", path).code == 0
    last_move = "299 -> 298, 300;"
    shortened = bunny("check", "--lean", path).prose
    assert last_move not in shortened and "--moves shows the rest" in shortened
    assert last_move in bunny("check", "--lean", "--moves", path).prose


# --------------------------------------------------------------------------------------- the build

BUILDING = "test -f Bunny/Game.lean && mkdir -p .lake/build/bin && touch .lake/build/bin/checker"


@pytest.fixture
def own_lake(tmp_path, monkeypatch):
    """An empty cache, and a way to put a script of ours on PATH as `lake`."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(building, lean_version="4.33.0"):
        naming = f"echo 'Lake version 5.0.0 (Lean version {lean_version})'"
        script(tmp_path / "lake", f'if [ "$1" = --version ]; then {naming}; exit; fi\n{building}')

    return install


def test_without_lean_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    answer = bunny("check", "--lean", ROOT / "proofs/sweep.json")
    assert (answer.code, answer.out) == (2, "")
    assert "elan" in answer.err and "4.33" in answer.err


def test_it_is_built_once_for_each_version_of_its_sources(own_lake, tmp_path, monkeypatch):
    own_lake(BUILDING)
    announced = []
    first = build.built_checker(announced.append)
    assert build.built_checker(announced.append) == first and len(announced) == 1

    changed = build.project_files() | {"Bunny/Game.lean": "-- changed"}
    monkeypatch.setattr(build, "project_files", lambda: changed)
    assert build.built_checker(announced.append) != first and len(announced) == 2


def test_it_is_built_again_when_lean_is_upgraded_in_place(own_lake):
    own_lake(BUILDING, "4.33.0")
    old = build.built_checker()
    own_lake(BUILDING, "4.34.0-rc1")
    new = build.built_checker()
    assert new.program != old.program and new.lean_version == "4.34.0-rc1"
    assert "Lean 4.34.0-rc1" in new.program.with_name("build.log").read_text("utf-8")


def test_a_failed_build_names_the_lean_that_it_had_and_the_one_to_get(own_lake):
    own_lake("exit 1", "4.9.0")
    answer = bunny("check", "--lean", ROOT / "proofs/sweep.json")
    assert answer.code == 2 and "Lean 4.9.0 could not" in answer.err and "4.33" in answer.err


def test_a_lean_of_no_version_builds_nothing(own_lake):
    own_lake(BUILDING, "")
    answer = bunny("check", "--lean", ROOT / "proofs/sweep.json")
    assert answer.code == 2 and "names no version" in answer.err


def test_a_failed_build_is_shown_and_leaves_no_program(own_lake, tmp_path):
    own_lake("mkdir -p .lake/build/bin; touch .lake/build/bin/checker; echo error: no cc; exit 1")
    answer = bunny("check", "--lean", ROOT / "proofs/sweep.json")
    assert answer.code == 2 and "error: no cc" in answer.err
    assert not list((tmp_path / "cache").rglob("checker"))


def test_a_cache_that_cannot_be_written_is_named(own_lake, tmp_path):
    own_lake("exit 0")
    shutil.copy(tmp_path / "lake", tmp_path / "cache")
    answer = bunny("check", "--lean", ROOT / "proofs/sweep.json")
    assert answer.code == 2 and "XDG_CACHE_HOME" in answer.err
