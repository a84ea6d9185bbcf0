"""Results as IPython's own formatter shows them."""

import re
import subprocess
import sys
from base64 import b64decode

import networkx as nx
import pytest
from IPython.core.formatters import DisplayFormatter

from bunnyproof import (
    Accepted,
    Game,
    hunt_plot,
    hunter_number,
    odds,
    optimize,
    prove,
    shortest,
    strip_plot,
    verify,
    verify_range,
)
from tests.support import bunny


def shown(result):
    bundle, _ = DisplayFormatter().format(result)
    return bundle["text/plain"], bundle.get("text/html")


def image_in(html):
    return b64decode(re.search(r'<img [^>]*base64,([^"]+)"', html)[1])


def test_a_line_shows_its_diagram_and_another_board_its_own_shape():
    on_a_line, on_a_ring = verify(Game(4), "2, 3, 3, 2"), shortest(Game("cycle:3"))
    text, html = shown(on_a_line)
    assert text == bunny("verify", 4, "2, 3, 3, 2").out.rstrip()
    assert "Proved: every bunny is caught within 4 rounds." in html
    assert image_in(html) == hunt_plot(on_a_line, "plot.png")
    assert image_in(shown(on_a_ring)[1]) == strip_plot(on_a_ring, "plot.png")
    assert shown([on_a_line]) == (f"[{on_a_line!r}]", None)


def test_without_matplotlib_the_text_and_its_picture_remain(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    _, html = shown(verify(Game(nx.path_graph(["<b>", "c"])), ["c"]))
    assert "Refuted:" in html and "B bunny" in html and "&lt;b&gt;" in html
    assert "<img" not in html and "<b>" not in html


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: hunter_number("cycle:4"), "guarantee capture are 2"),
        (lambda: verify_range("3..6", "2, 2"), "the smallest has 4 holes"),
        (lambda: prove("sweep"), "Proved:"),
        (lambda: optimize(Game(3)), "Proved: a mean of"),
        (lambda: Accepted("it holds"), "Accepted(statement="),
    ],
)
def test_other_results_show_what_their_commands_print(ask, words):
    text, html = shown(ask())
    assert words in " ".join(text.split()) and words in " ".join(html.split())


def test_no_view_is_loaded_until_a_result_is_shown():
    script = (
        "import sys, bunnyproof; verdict = bunnyproof.verify(bunnyproof.Game(3), '2, 2');"
        "print('verifier.views' in sys.modules); verdict._repr_mimebundle_();"
        "print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\nFalse\n"


def test_odds_show_their_table_and_their_curve():
    text, html = shown(odds(Game(5), "sweep"))
    assert "Mean" in text and "sweep" in text and "<img" in html
