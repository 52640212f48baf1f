"""The list of past runs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.files import Document, counted
from game.session.run.history import PastRun, past_runs, replays_folder
from game.session.run.records import Records
from game.session.run.replay import Replay, read_replay
from game.session.run.summary import difficulty_name
from game.ui.common.footer import back_and_help
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.pager import Pager
from game.ui.kit.widgets import bars, choices, columns, declare, panel
from game.ui.run.recap import face, verdict
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_PER_PAGE = 8


class HistoryScreen(Screen):
    help_keys = (("Up Down", "Choose"), ("Enter", "Open its recap and replay"), ("PageUp PageDown", "Turn the page"))

    def __init__(self, app: App, recap: Callable[[Replay], Screen]) -> None:
        super().__init__(app)
        self._recap = recap
        self.help_text = (
            ("Files.", f"Each run is one file in {replays_folder()}. Copy one to share its replay."),
            ("Totals.", "A run with mods, or one in which the planner played, counts only among the Runs."),
        )
        self.pager, self._stale = Pager("Runs"), False
        self.only_bests = False
        self.entries, faults = past_runs()
        self.controls.focus = "run 1"
        if faults:
            app.notify(f"{len(faults)} of the files could not be listed, and nothing was changed. {faults[0]}")

    def open(self, path: Path) -> None:
        self.app.push(self._recap(read_replay(Document.read(path))))
        self._stale = True  # a recap can lead to a new run

    def update(self, seconds: float) -> None:
        if self._stale:
            self.entries, self._stale = past_runs()[0], False

    def on_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        room = canvas.rect.inflate(-32, -2 * theme.BAR - 16)
        if self.entries:
            self._draw_totals(canvas, Rect(room.topleft, (room.w, 68)))
        else:
            canvas.sprite("candle", (room.centerx, room.centery - 70), 6)
            canvas.text("No runs yet", room.center, theme.TITLE, anchor="center")
            line = "Every run that ends is kept here, with its recap and its replay."
            canvas.text(line, (room.centerx, room.centery + 32), colour=theme.MUTED, anchor="center")
        bests = Records(past.summary for past in self.entries).bests() if self.only_bests else []
        listed = [next(past for past in self.entries if past.summary is best) for best in bests]
        listed = listed if self.only_bests else self.entries
        for row, index in enumerate(self.pager.page(len(listed), _PER_PAGE)):
            self._draw_run(canvas, Rect(room.x, room.y + 78 + 66 * row, room.w, 60), listed[index], row)
        top, bottom = bars(canvas, "History")
        tabs, show = Rect(top.right - 440, top.y + 2, 440, 32), partial(setattr, self, "only_bests")
        choices(canvas, tabs, ("Every run", "Best by party and Peril"), self.only_bests, show)
        self.pager.draw(canvas, back_and_help(self, canvas, bottom))

    def _draw_totals(self, canvas: Canvas, rect: Rect) -> None:
        summaries = [past.summary for past in self.entries if past.summary.sets_records]
        won = [summary for summary in summaries if summary.result == "won"]
        hardest = max((summary.terms.difficulty for summary in won if not summary.terms.quick), default=None)
        totals = {
            "Runs": f"{len(self.entries):,}",
            "Won": f"{len(won):,}",
            "Best score": f"{max((summary.score for summary in summaries), default=0):,}",
            "Hardest full run won": "None yet" if hardest is None else difficulty_name(hardest),
            "Kills": f"{sum(summary.kills for summary in summaries):,}",
        }
        for (label, figure), cell in zip(totals.items(), columns(rect, len(totals)), strict=True):
            canvas.text(figure, panel(canvas, cell, label).midleft, theme.NUMBER, width=cell.w - 24)

    def _draw_run(self, canvas: Canvas, rect: Rect, past: PastRun, row: int) -> None:
        summary = past.summary
        lit = declare(canvas, Control(f"run {row + 1}", rect, partial(self.open, past.path)))
        canvas.box(rect, theme.STONE2 if lit else theme.STONE1, theme.STONE5 if lit else theme.STONE2)
        for slot, explorer in enumerate(summary.party[:3]):
            face(canvas, Rect(rect.x + 10 + 44 * slot, rect.y + 10, 40, 40), explorer.kind, slot)
        left, right, width = rect.x + 250, rect.right - 14, rect.w - 654
        if summary.score:
            canvas.text(f"{summary.score:,}", (left - 18, rect.centery), theme.NUMBER, anchor="midright", width=86)
        canvas.text(summary.headline, (left, rect.y + 20), theme.STRONG, verdict(summary)[1], width=width)
        detail = summary.fates[-1] if summary.result == "lost" and summary.losses else ""
        detail = detail or f"{', '.join(one.name for one in summary.party)}: {counted(summary.rounds, 'round')}."
        canvas.text(detail, (left, rect.y + 42), theme.SMALL, theme.STONE6, width=width)
        canvas.text(summary.label, (right, rect.y + 20), theme.STRONG, anchor="midright", width=380)
        when = f"Seed {summary.terms.seed}, {summary.when}"
        canvas.text(when, (right, rect.y + 42), theme.SMALL, theme.MUTED, "midright", width=380)
