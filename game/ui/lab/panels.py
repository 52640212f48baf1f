"""The cards in the lab's right-hand column."""

from pygame import Rect

from game.lab.figures import METRICS
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.pager import Pager
from game.ui.kit.widgets import columns, panel
from game.ui.lab.model import Entry, LabModel

_ENTRY_HEIGHT = 88


def below(card: Rect, column: Rect) -> Rect:
    """What is left of a column under a card."""
    return Rect(column.left, card.bottom + theme.GAP, column.w, column.bottom - card.bottom - theme.GAP)


def about(canvas: Canvas, column: Rect, title: str, summary: str) -> Rect:
    """Returns the rest of the column."""
    card = Rect(column.topleft, (column.w, 106))
    room = panel(canvas, card)
    canvas.text(title, (room.left, room.top + 11), theme.HEADING, theme.AMBER, width=room.w)
    canvas.paragraph(summary, Rect(room.left, room.top + 28, room.w, room.h - 28), theme.SMALL)
    return below(card, column)


class LogPanel:
    """Every run, newest first."""

    def __init__(self, model: LabModel) -> None:
        self.log, self.pager = model.log, Pager("Run log")
        self._newest: Entry | None = None

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        room = panel(canvas, rect, "Run log")
        if not self.log:
            canvas.paragraph("Each run is listed here, with what it cost.", room, theme.SMALL, theme.MUTED)
            return
        if self.log[0] is not self._newest:
            self.pager.first, self._newest = 0, self.log[0]
        for place, index in enumerate(self.pager.page(len(self.log), (room.h + 4) // _ENTRY_HEIGHT, rect)):
            top = room.top + 2 + place * _ENTRY_HEIGHT
            _draw_entry(canvas, Rect(room.left, top, room.w, _ENTRY_HEIGHT), self.log[index])
        self.pager.draw(canvas, Rect(room.left, rect.top + 6, room.w, 22))


def _draw_entry(canvas: Canvas, rect: Rect, entry: Entry) -> None:
    sample = entry.sample
    canvas.fill(Rect(rect.topleft, (rect.w, 1)), theme.STONE3)
    canvas.text(entry.title, (rect.left, rect.top + 14), theme.STRONG, width=rect.w - 100)
    canvas.text(
        f"{'compiled' if sample.compiled else 'plain'}  #{entry.number}",
        (rect.right, rect.top + 14),
        theme.SMALL,
        theme.MUTED,
        "midright",
    )
    shortest = entry.verdict.endswith(("the shortest", "the cheapest"))
    colour = theme.GREEN if shortest else theme.RUST if sample.status == "found" else theme.DANGER
    canvas.text(
        entry.verdict[0].upper() + entry.verdict[1:], (rect.left, rect.top + 33), theme.SMALL, colour, width=rect.w
    )
    for cell, (name, metric) in zip(columns(rect, len(METRICS), 2), METRICS.items(), strict=True):
        value = None if sample.error else getattr(sample, metric.field)
        text = "–" if value is None else metric.spell(value)
        style = theme.SMALL_STRONG if canvas.measure(text, theme.SMALL_STRONG) <= cell.w else theme.Style(11, 600)
        canvas.text(text, (cell.left, rect.top + 55), style, theme.WHITE)
        canvas.text(name, (cell.left, rect.top + 72), theme.Style(12), theme.MUTED)
