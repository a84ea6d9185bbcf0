"""Results in Jupyter: the text that a command would print, and a picture if one can be drawn."""

from base64 import b64encode
from html import escape
from pkgutil import iter_modules

from verifier import views
from verifier.chance.results import Frontier, Odds, Optimized
from verifier.mixes.results import DuelBounds, DuelValue, MixEscaped, MixRated
from verifier.model.verdict import Verification
from verifier.views import plots
from verifier.views.layout import layout_is_a_line
from verifier.views.plots.scene import Drawable, rounds_in_scene
from verifier.views.rendering import has_view, load_views_of, report_of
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
    for module in iter_modules(views.__path__):
        load_views_of(module.name)
    if with_picture and isinstance(result, Verification) and _is_quick_to_draw(result):
        return report_of(result, picture="auto")
    return report_of(result) if has_view(result) else None


def _image(result: object) -> bytes | None:
    if isinstance(result, Drawable) and result.sequence and _is_quick_to_draw(result):
        board = result.game.board
        if len(board.holes) > _MOST_HOLES_IN_A_STRIP or layout_is_a_line(board):
            return plots.hunt_plot(result, "plot.png")
        return plots.strip_plot(result, "plot.png")
    if isinstance(result, DuelValue | DuelBounds | MixRated | MixEscaped):
        return plots.duel_plot(result, "plot.png")
    if isinstance(result, Frontier):
        return plots.frontier_plot(result, "plot.png")
    if isinstance(result, Optimized):
        return plots.survival_plot([result.odds], "plot.png")
    if isinstance(result, Odds):
        return plots.survival_plot([result], "plot.png")
    return None


def _is_quick_to_draw(result: Drawable) -> bool:
    return rounds_in_scene(result) * result.game.rules.move_count <= _MOST_WORK
