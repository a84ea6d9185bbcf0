"""The checker that is proved in Lean answers as the one in Python does.

The program is built into the user's cache, so once for all tests, workers and runs.
"""

import json
import os
import re
import shutil
from collections import Counter
from itertools import islice

import networkx as nx
import pytest

from tests.checker.cases import FALSE, NO_PROOFS, TRUE
from tests.checker.mutants import disagreement, files
from tests.checker.proofs import SWEEP, at_least, captures, escapes, under
from tests.support import ROOT, Rules, bunny, require_tool
from verifier import Accepted, Game, check_proof, checker, load_board, shortest, verify
from verifier.export.proof import proof_text
from verifier.lean_checker import build
from verifier.lean_checker.running import LeanChecker

SWEEP_TEXT = json.dumps(captures(SWEEP, 6))


@pytest.fixture(scope="module")
def lean_program():
    require_tool("lake")
    return build.built_checker()


@pytest.fixture(scope="module")
def lean(lean_program):
    with LeanChecker(lean_program) as lean_checker:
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
    kept = [*ROOT.glob("proofs/*.json"), *ROOT.glob("tests/checker/format-*/*.json")]
    answer = bunny("check", "--lean", "--json", *kept)
    assert answer.code == 0
    assert [proof["verdict"] for proof in answer.json["proofs"]] == ["proved"] * len(kept)


@pytest.mark.usefixtures("lean_program")
@pytest.mark.parametrize("flags", [[], ["--json"], ["--moves"]])
def test_the_command_answers_as_without_lean(tmp_path, flags):
    encoded = [SWEEP_TEXT.encode(encoding) for encoding in ("utf-16", "utf-8-sig")]
    true, false, broken, *others = saved(tmp_path, [TRUE[0], FALSE[0][1], b"{", *encoded])
    missing = tmp_path / "missing.json"
    for code, paths in [(0, [true, *others]), (1, [false, true]), (2, [broken, true, missing])]:
        answer = bunny("check", "--lean", *flags, *paths)
        assert answer == bunny("check", *flags, *paths)
        assert answer.code == code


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
    with LeanChecker(script(tmp_path / "checker", "printf proved; kill -SEGV $$")) as crashing:
        outcome = crashing.check_file(ROOT / "proofs/sweep.json")
    assert outcome.verdict == "unknown" and "crashed" in outcome.cause


# --------------------------------------------------------------------------------------- the build


@pytest.fixture
def own_lake(tmp_path, monkeypatch):
    """An empty cache, and a way to put a script of ours on PATH as `lake`."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return lambda text: script(tmp_path / "lake", text)


def test_without_lean_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    answer = bunny("check", "--lean", ROOT / "proofs/sweep.json")
    assert (answer.code, answer.out) == (2, "")
    assert "elan" in answer.err and "4.33" in answer.err


def test_it_is_built_once_for_each_version_of_its_sources(own_lake, tmp_path, monkeypatch):
    own_lake("test -f Bunny/Game.lean && mkdir -p .lake/build/bin && touch .lake/build/bin/checker")
    announced = []
    first = build.built_checker(announced.append)
    assert build.built_checker(announced.append) == first and len(announced) == 1

    changed = build.project_files() | {"Bunny/Game.lean": "-- changed"}
    monkeypatch.setattr(build, "project_files", lambda: changed)
    assert build.built_checker(announced.append) != first and len(announced) == 2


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
