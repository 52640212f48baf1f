"""What is wrong with the level as it stands and, once nothing is, what the planner made of it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content.files.problems import Problem
from game.session.editor.analysis import LevelAnalysis
from game.session.editor.planner_check import PlannerCheck
from game.ui.editor import words
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.pager import Pager, cell
from game.ui.kit.widgets import button, panel

HEIGHT = 128


class Review:
    def __init__(self, found: LevelAnalysis) -> None:
        self.pager = Pager("Problems")
        self.check: PlannerCheck | None = None
        self.level, self.problems, self.doubts = found.level, found.problems, found.doubts

    def update(self, found: LevelAnalysis) -> None:
        if (level := found.level) is not self.level:
            self.level, self.problems, self.doubts = level, found.problems, found.doubts
            if self.check and replace(self.check.level, name=level.name, about=level.about) != level:
                self.dismiss_planner()  # its answer would be about another level

    def ask_planner(self) -> None:
        self.dismiss_planner()
        self.check = PlannerCheck(self.level)

    def dismiss_planner(self) -> None:
        if self.check:
            self.check.stop()
        self.check = None

    def draw(self, canvas: Canvas, rect: Rect, visit: Callable[[Problem], None], watch: Action) -> None:
        if self.check:
            self._draw_check(canvas, rect, self.check, watch)
            return
        listed, colour = (self.problems, theme.DANGER) if self.problems else (self.doubts, theme.AMBER)
        room = panel(canvas, rect, border=theme.DANGER_DARK if self.problems else theme.STONE2)
        heading = words.findings(len(self.problems), len(self.doubts))
        canvas.text(heading, (room.x, room.y + 9), theme.STRONG, colour if listed else theme.GREEN)
        listing = Rect(room.x, room.y + 24, room.w, room.h - 20)
        if not listed:
            canvas.paragraph(words.NO_PROBLEMS, listing, theme.SMALL, theme.MUTED)
        for index, row in self.pager.rows(canvas, listing, len(listed), 44):
            point = listed[index].point
            text = (f"{point[0]},{point[1]}: " if point else "") + words.sentence(listed[index].cause)
            cut_short = canvas.paragraph_height(text, row.w - 14, theme.SMALL) > row.h
            cell(canvas, row, f"Problem {index + 1}", partial(visit, listed[index]), tip=text * cut_short)
            canvas.fill(Rect(row.x, row.y + 2, 3, row.h - 4), colour)
            canvas.paragraph(text, Rect(row.x + 10, row.y + 3, row.w - 14, row.h - 6), theme.SMALL)

    def _draw_check(self, canvas: Canvas, rect: Rect, check: PlannerCheck, watch: Action) -> None:
        room, won = panel(canvas, rect, border=theme.STONE4), check.verdict and check.verdict.outcome == "won"
        heading, text = words.planner_report(check)
        dots = "." * int(canvas.now * 3 % 4) * check.running
        canvas.text(heading + dots, (room.x, room.y + 9), theme.STRONG, theme.GREEN if won else theme.AMBER)
        canvas.paragraph(text, Rect(room.x, room.y + 22, room.w, 56), theme.SMALL)
        last = Rect(room.right - 84, room.bottom - 26, 84, 28)
        button(canvas, last, "Stop" if check.running else "Close", self.dismiss_planner, style=theme.SMALL_STRONG)
        if check.verdict:
            button(canvas, Rect(room.x, last.y, 150, last.h), "Watch it play", watch, key="W", style=theme.SMALL_STRONG)
