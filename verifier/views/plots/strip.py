"""The hunt in the board's own shape: as a strip of pictures, or as an animation."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from math import ceil
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from verifier.views.names import Respelling
from verifier.views.plots.figure import FAINT, WIDTH, add_heading, add_key, styled, wrapped
from verifier.views.plots.frames import frame_numbers, frames_of
from verifier.views.plots.panel import Panel, Shape, key_of
from verifier.views.plots.scene import Scene
from verifier.views.wording import game_in_words

_MOST_PANELS = 30
_MOST_COLUMNS = 5
# A strip that has to leave rounds out anyway is kept to this many rows.
_MOST_SAMPLED_ROWS = 8
_MOST_FRAMES = 300

# In inches. A step is the distance between two neighbouring holes of the layout.
_READABLE_STEP = 0.24
_LARGEST_STEP_IN_A_STRIP = 0.4
_LARGEST_STEP_IN_AN_ANIMATION = 0.6
_WIDTH_FOR_BOARDS = 0.94 * WIDTH
_TALLEST_BOARD = 5.5
_HEIGHT_OF_HEADING_AND_KEY = 1.5
_HEIGHT_OF_A_TITLE = 0.36
_POINTS_PER_INCH = 72
_PIXELS_PER_INCH = 90

# In milliseconds.
_LONGEST_FRAME = 900
_SHORTEST_FRAME = 100
_LAST_FRAME = 2500
_WHOLE_ANIMATION = 25_000


def draw_strip(figure: Figure, scene: Scene) -> None:
    shape = Shape.of(scene.game.board)
    width, height = shape.size
    most_columns = _most_columns(shape)
    numbers = frame_numbers(scene, _MOST_PANELS)
    if len(numbers) < scene.rounds:
        numbers = frame_numbers(scene, min(_MOST_PANELS, _MOST_SAMPLED_ROWS * most_columns))
    rows = ceil(len(numbers) / most_columns)
    columns = ceil(len(numbers) / rows)
    step = min(
        _WIDTH_FOR_BOARDS / columns / width, _TALLEST_BOARD / height, _LARGEST_STEP_IN_A_STRIP
    )
    figure.set_size_inches(
        WIDTH, _HEIGHT_OF_HEADING_AND_KEY + rows * (step * height + _HEIGHT_OF_A_TITLE)
    )
    _add_words(figure, scene, numbers)
    grid = figure.add_gridspec(rows, columns)
    for at, frame in enumerate(frames_of(scene, numbers)):
        axes = figure.add_subplot(grid[at])
        axes.set_title(frame.title, fontsize=9, color=FAINT, pad=2)
        Panel(axes, scene, shape, step * _POINTS_PER_INCH).draw(frame)


def _most_columns(shape: Shape) -> int:
    width, _ = shape.size
    readable_boards = WIDTH / (_READABLE_STEP * width)
    if not shape.names or readable_boards < 0.7:
        # No names can be read, so the pictures may as well be small.
        return 3
    return max(1, min(_MOST_COLUMNS, int(readable_boards)))


def _add_words(figure: Figure, scene: Scene, numbers: Sequence[int]) -> None:
    """The heading and the key."""
    add_heading(figure, f"{scene.word.capitalize()}: {scene.sentence}")
    notes = [wrapped(Respelling(scene.game)(game_in_words(scene.game)), 120)]
    if len(numbers) < scene.rounds:
        drawn = len([number for number in numbers if number <= scene.rounds])
        notes.append(f"{drawn:,} of {scene.rounds:,} rounds are drawn.")
    if scene.walk is not None and scene.walk.loop_start is not None:
        first, last = scene.walk.loop_start + 1, len(scene.walk.holes)
        span = f"round {last:,}" if first == last else f"rounds {first:,} to {last:,}"
        notes.append(f"The bunny repeats its hops of {span} for ever.")
    add_key(figure, key_of(scene), "\n".join(notes))


def animation(scene: Scene) -> bytes:
    """A GIF that plays again and again."""
    numbers = frame_numbers(scene, _MOST_FRAMES)
    each = max(_SHORTEST_FRAME, min(_LONGEST_FRAME, _WHOLE_ANIMATION // len(numbers)))
    durations = [each] * (len(numbers) - 1) + [_LAST_FRAME]
    file = BytesIO()
    with styled():
        first, *others = _images(scene, numbers)
    first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return file.getvalue()


def _images(scene: Scene, numbers: Sequence[int]) -> Iterator[Image.Image]:
    """Text is slow to draw, so what lies under and over the holes is drawn only once."""
    shape = Shape.of(scene.game.board)
    width, height = shape.size
    step = min(_WIDTH_FOR_BOARDS / width, _TALLEST_BOARD / height, _LARGEST_STEP_IN_AN_ANIMATION)
    size = WIDTH, _HEIGHT_OF_HEADING_AND_KEY + step * height + _HEIGHT_OF_A_TITLE
    figure = Figure(size, dpi=_PIXELS_PER_INCH, layout="constrained")
    # matplotlib does not annotate this class's methods.
    canvas: Any = FigureCanvasAgg(figure)
    _add_words(figure, scene, numbers)
    axes = figure.add_subplot()
    # The title is invisible in the background, but the layout keeps room for it.
    title = axes.set_title("Round", fontsize=11, color=FAINT, pad=2, alpha=0)
    panel = Panel(axes, scene, shape, step * _POINTS_PER_INCH)
    renderer = canvas.get_renderer()

    def take_layer() -> Image.Image:
        """What has been drawn since the last call."""
        image = Image.frombytes("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))
        renderer.clear()
        return image

    # The canvas leaves out whatever is marked as animated, so the background has no names.
    for name in panel.names:
        name.set_animated(True)
    canvas.draw()
    background = take_layer()
    for name in panel.names:
        name.draw(renderer)
    names = take_layer()
    # The key has every colour. With one palette for all, a GIF stores only what changes.
    palette = background.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)
    for frame in frames_of(scene, numbers):
        title.set(text=frame.title, alpha=1)
        title.draw(renderer)
        for artist in panel.draw(frame):
            artist.draw(renderer)
            artist.remove()
        image = Image.alpha_composite(Image.alpha_composite(background, take_layer()), names)
        yield image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
