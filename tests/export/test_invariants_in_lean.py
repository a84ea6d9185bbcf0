"""Lean accepts what `prove` proves, with the printed bound, and rejects it once it is spoiled."""

import pytest

from bunnyproof import InputError, prove, to_lean

CLAIM_HEADING = "/-!\n# The claim\n-/"
QUESTIONS = {
    "ring": ("{1, i} for i in 3..N, {1, i} for i in N..3", {"on": "cycle", "where": "odd"}),
    "ladder": ("ladder-sweep", {"on": "grid:2xC", "base": 0, "first_holes": 16}),
    "jump": ("{i..i+2} for i in 1..N-2", {"jump": [1, 2], "bunny": "flee"}),
    "poison": ("(1..N) if N is odd else (N..1), 1, repeat", {"poison": 2, "stay_at": "1, N"}),
    "exception": ("sweep", {"first_holes": 2, "where": "even"}),
    "cut short": ("1..N, N..1", {}),
    "loop over zero": ("0..0, {i, i+1} for i in 0..0, {0..N-1}", {"where": "even"}),
}
# The export to spoil, and what to replace in it.
SPOILED = {
    "too few rounds": ("jump", [("(1 * N - 2)", "(1 * N - 3)"), ("⟨1, -2, 1,", "⟨1, -3, 1,")]),
    "longer jumps": ("jump", [("some [1, 2]", "some [1, 3]")]),
    "no poison": (
        "poison",
        [("poison := 2", "poison := 0"), (", 2⟩\n\ndef bound", ", 0⟩\n\ndef bound")],
    ),
    "sweep too short": (
        "cut short",
        [("(2 * N - 1)", "(2 * N - 2)"), ("⟨2, -1⟩", "⟨2, -2⟩"), ("+ (-1) ≤", "+ (-2) ≤")],
    ),
}


@pytest.fixture(scope="module")
def files():
    return {name: to_lean(prove(text, **options)) for name, (text, options) in QUESTIONS.items()}


@pytest.fixture(scope="module")
def reports(files, ask_library):
    claims = {name: text.partition(CLAIM_HEADING)[2] for name, text in files.items()}
    for name, (original, changes) in SPOILED.items():
        claims[name] = claims[original]
        for old, new in changes:
            assert old in claims[name]
            claims[name] = claims[name].replace(old, new)
    return ask_library(
        {
            name: f"namespace File{number}\n{claim}end File{number}\n"
            for number, (name, claim) in enumerate(claims.items())
        }
    )


@pytest.mark.parametrize("name", QUESTIONS)
def test_lean_accepts_the_export(reports, name):
    reports[name].assert_accepted()


@pytest.mark.parametrize("name", SPOILED)
def test_lean_rejects_a_false_claim(reports, name):
    reports[name].assert_false()


def test_an_export_states_what_was_printed(files):
    assert "CatchesWithin (strategy N) (2 * N - 1)" in files["cut short"]
    assert "(countFrom 0 0).flatMap fun i => [[i, i + 1]]" in files["loop over zero"]
    assert "(if N = 2 then 3 else 2 * N - 4)" in files["exception"]
    assert "proves the stronger claim" in " ".join(files["jump"].split())
    assert "proves the stronger claim" in " ".join(to_lean(prove("sweep", bunny="flee")).split())


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("{1..N}", {"on": "grid:2xC", "jump": 2}, "jumps on a grid"),
        ("{2..N by 2}, {2..N by 2}", {}, "stride inside a round"),
    ],
)
def test_what_lean_cannot_take_is_refused(text, options, cause):
    with pytest.raises(InputError, match=cause):
        to_lean(prove(text, **options))
