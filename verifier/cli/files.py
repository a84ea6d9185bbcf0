"""The files that `verify`, `search` and `hunters` write beside their answer."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from strategies.errors import excerpt
from verifier.cli.output import warn
from verifier.export.files import write_atomically
from verifier.export.proof import write_proof
from verifier.model.board import Board
from verifier.model.game import Game
from verifier.model.verdict import Undecided, Verdict
from verifier.views.terminal import Answer

if TYPE_CHECKING:
    from verifier.views.plots.scene import Drawable


@dataclass(frozen=True)
class Files:
    proof: Path | None
    plot: Path | None
    strip: Path | None
    animation: Path | None
    html: Path | None

    @property
    def paths(self) -> list[Path | None]:
        return [self.proof, self.plot, self.strip, self.animation, self.html]

    def require_support(self, board: Board) -> None:
        """Refuse what cannot be drawn now, rather than after a long computation."""
        if self.plot or self.strip or self.animation:
            from verifier.views import plots

            if self.plot:
                plots.require_plot_support(self.plot)
            if self.strip:
                plots.require_strip_support(board, self.strip)
            if self.animation:
                plots.require_animation_support(board, self.animation)
        if self.html:
            from verifier.views.page import require_page_support

            require_page_support(board)

    def write(self, verdict: Drawable, answer: Answer) -> None:
        """Write each file that was asked for. The page repeats the terminal's `answer`."""
        if self.proof and isinstance(verdict, Undecided):
            not_written(self.proof)
        elif self.proof:
            write_proof(verdict, self.proof)
        if self.plot or self.strip or self.animation:
            from verifier.views import plots

            if self.plot:
                write_atomically(self.plot, plots.hunt_plot(verdict, self.plot))
            if self.strip:
                write_atomically(self.strip, plots.strip_plot(verdict, self.strip))
            if self.animation:
                write_atomically(self.animation, plots.hunt_animation(verdict, self.animation))
        if self.html:
            from verifier.views.page import answer_page

            write_atomically(self.html, answer_page(verdict, answer))
            warn_of_missing_suffix(self.html)


def warn_of_missing_suffix(page: Path) -> None:
    """A browser goes by the file's name, and would show the page's source as text."""
    is_a_device = page.absolute().is_relative_to("/dev") or not page.is_file()
    if not page.suffix and not is_a_device:
        warn(f"a browser may not open {excerpt(page)} as a page: let its name end in .html")


def require_lean_support(path: Path | None, game: Game) -> None:
    """Refuse a rule that a Lean file cannot state now, rather than after a long computation."""
    if path:
        from verifier.export.lean.definitions import require_exportable

        require_exportable(game)


def write_lean(path: Path | None, verdict: Verdict) -> None:
    if path and isinstance(verdict, Undecided):
        not_written(path)
    elif path:
        from verifier.export.lean import to_lean

        write_atomically(path, to_lean(verdict))


def not_written(path: Path, cause: str = "nothing was proved") -> None:
    warn(f"{excerpt(path)} is not written: {cause}")
