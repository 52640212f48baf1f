"""Pictures, redrawn frame by frame, as a GIF."""

import io
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from numpy.typing import NDArray
from PIL import Image

from game.lab.paper.picture import Picture

MOST_FRAMES = 80
_FIRST, _LAST, _SHORTEST = 1500, 4000, 20  # milliseconds; browsers slow a shorter frame down


def spaced(moments: range | NDArray[np.intp]) -> list[int]:
    """As many as there may be frames."""
    return [int(moments[round(place)]) for place in np.linspace(0, len(moments) - 1, min(len(moments), MOST_FRAMES))]


def film(
    pictures: Sequence[Picture],
    draw: Callable[[int | None], list[Any]],
    moments: Sequence[int],
    seconds: float,
    check: Callable[[], object],
) -> bytes:
    """Moment 0, then the others for that many seconds each. It rests on the result, None, and begins again."""
    figure: Any = pictures[0].axes.figure
    canvas: Any = FigureCanvasAgg(figure)
    over = [artist for picture in pictures for artist in picture.over]
    for artist in over:
        artist.set_animated(True)
    canvas.draw()
    blank = canvas.copy_from_bbox(figure.bbox)

    def frame(moment: int | None) -> Image.Image:
        check()
        canvas.restore_region(blank)
        drawn = draw(moment)
        for artist in sorted([*drawn, *over], key=lambda artist: artist.zorder):
            figure.draw_artist(artist)
        for artist in drawn:
            artist.remove()
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")

    every = [0, *moments]
    # One palette for all, so that nothing flickers and each frame stores only what changed.
    both = np.vstack([np.asarray(frame(every[len(every) // 2])), np.asarray(frame(None))])
    palette = Image.fromarray(both).quantize(255, Image.Quantize.MAXCOVERAGE)
    frames = [frame(moment).quantize(palette=palette, dither=Image.Dither.NONE) for moment in (*every, None)]
    durations, file = [_FIRST, *[max(_SHORTEST, round(1000 * seconds))] * len(moments), _LAST], io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=True)
    return file.getvalue()
