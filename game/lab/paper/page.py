"""What every picture shares: its type, its inks and how it is saved."""

import atexit
import io
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.textpath import text_to_path

from game.resources import font_file

PAPER, INK, FAINT, RULE = "#ffffff", "#1c1a29", "#5d5a70", "#d9d7e2"
WALL, ROUTE, START, GOAL = "#46435a", "#d6301b", "#1d7a46", "#1d5590"
_one_at_a_time = threading.Lock()  # matplotlib's settings are global, and an export may meet a redraw
atexit.register(_one_at_a_time.acquire, timeout=10)  # Python would abort, if it ended with a thread inside matplotlib


@cache
def _settings() -> dict[str, Any]:
    files = [file for weight in (400, 700) if (file := font_file("Fira Sans", weight))]
    for file in files:
        font_manager.fontManager.addfont(file)
    return {
        "font.family": ["Fira Sans", "DejaVu Sans"] if files else ["DejaVu Sans"],
        "font.size": 10,
        "text.parse_math": False,
        "text.color": INK,
        "pdf.fonttype": 42,  # so that its text can be searched and copied
        "svg.hashsalt": "watershed",  # the same picture is the same file
    }


@contextmanager
def drawing(settings: Mapping[str, Any] | None = None) -> Iterator[None]:
    chosen: Any = _settings() | dict(settings or {})
    with _one_at_a_time, matplotlib.rc_context(chosen), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a file's name may be in any script
        yield


def panels(width: float, height: float, count: int, dpi: float) -> list[Axes]:
    """Axes of that size that share a page, two abreast. Each is ruled in points from its top left."""
    across, down = min(count, 2), (count + 1) // 2
    figure = Figure((across * width / 72, down * height / 72), dpi, facecolor=PAPER)
    for place in range(count):
        axes = figure.add_axes((place % 2 / across, 1 - (place // 2 + 1) / down, 1 / across, 1 / down))
        axes.set(xlim=(0, width), ylim=(height, 0), autoscale_on=False)
        axes.set_axis_off()
    return figure.axes


def blank_page(width: float, height: float, dpi: float = 200) -> Axes:
    return panels(width, height, 1, dpi)[0]


def name_line(axes: Axes, right: float, base: float, solved: bool) -> None:
    """A place for a student's name or, on the teacher's copy, the word for that."""
    if solved:
        axes.text(right, base, "Answers", size=16, weight=700, color=ROUTE, ha="right")
    else:
        axes.text(right - 146, base, "Name", color=FAINT, ha="right")
        axes.plot((right - 140, right), (base + 1, base + 1), color=FAINT, linewidth=0.6)


def text_width(text: str, size: float, weight: int = 400) -> float:
    font = font_manager.FontProperties(size=size, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, False)[0])


def size_to_fit(text: str, size: float, room: float, weight: int = 400) -> float:
    return min(size, size * room / max(1, text_width(text, size, weight)))


def saved(pages: Sequence[Any], kind: str) -> bytes:
    """Figures as a "pdf", or one as a "png" or an "svg"."""
    file = io.BytesIO()
    if kind == "pdf":
        from matplotlib.backends.backend_pdf import PdfPages

        with PdfPages(file, metadata={"Creator": "Watershed", "CreationDate": None}) as document:
            for page in pages:
                document.savefig(page)
    else:
        pages[0].savefig(file, format=kind, metadata={"Date": None} if kind == "svg" else None)
    return file.getvalue()
