"""Results in Jupyter: the text that a command would print, and a picture if one can be drawn."""

from base64 import b64encode
from html import escape

from verifier.api.prove.claims import Theorem
from verifier.api.ranges import RangeVerification, shown_verdict
from verifier.chance.results import Frontier, Odds, Optimized
from verifier.verdict import Verification
from verifier.views import plots
from verifier.views.answers import report_on
from verifier.views.layout import layout_is_a_line
from verifier.views.odds import odds_report
from verifier.views.optimization import Optimization, optimization_report
from verifier.views.plots.scene import Drawable, rounds_in_scene
from verifier.views.proving import theorem_report
from verifier.views.ranges import range_report
from verifier.views.terminal import Report

# Nobody asked for the picture, so it must come quickly. The work is in rounds times moves.
_MOST_WORK = 20_000_000
_MOST_HOLES_IN_A_STRIP = 150


def text_of(result: object) -> str:
    report = _report(result, with_picture=True)
    return repr(result) if report is None else report.text().rstrip()


def html_of(result: object) -> str:
    image = _image(result) if plots.can_plot() else None
    # The terminal's picture stands in for a plot.
    report = _report(result, with_picture=image is None)
    text = repr(result) if report is None else report.text().rstrip()
    html = f'<pre style="white-space: pre-wrap">{escape(text)}</pre>'
    if image is None:
        return html
    source = f"data:image/png;base64,{b64encode(image).decode()}"
    return f'{html}<img alt="A plot of this result" width="720" src="{source}">'


def _report(result: object, with_picture: bool) -> Report | None:
    if isinstance(result, Drawable):
        can_draw = isinstance(result, Verification) and _is_quick_to_draw(result)
        return report_on(result, "auto" if with_picture and can_draw else "none")
    if isinstance(result, RangeVerification):
        return range_report(result, "the range", shown_verdict(result).notes)
    if isinstance(result, Theorem):
        return theorem_report(result)
    if isinstance(result, Optimization):
        return optimization_report(result, ())
    if isinstance(result, Odds):
        return odds_report([result], [None], result.notes)
    return None


def _image(result: object) -> bytes | None:
    if isinstance(result, Drawable) and result.sequence and _is_quick_to_draw(result):
        board = result.game.board
        if len(board.holes) > _MOST_HOLES_IN_A_STRIP or layout_is_a_line(board):
            return plots.hunt_plot(result, "plot.png")
        return plots.strip_plot(result, "plot.png")
    if isinstance(result, Frontier):
        return plots.frontier_plot(result, "plot.png")
    if isinstance(result, Optimized):
        return plots.survival_plot([result.odds], "plot.png")
    if isinstance(result, Odds):
        return plots.survival_plot([result], "plot.png")
    return None


def _is_quick_to_draw(result: Drawable) -> bool:
    return rounds_in_scene(result) * result.game.rules.move_count <= _MOST_WORK
