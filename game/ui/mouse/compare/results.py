"""A comparison's means, its chart and its list of mazes. Any maze in them is one click from being watched."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import pygame
from pygame import Rect

from game.files import InputError
from game.mouse.comparison import MEASURES, Comparison, Pair
from game.mouse.courses import Course
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.pager import Pager, cell
from game.ui.kit.theme import BONE, MUTED, Colour
from game.ui.kit.widgets import declare, panel
from game.ui.mouse.chrome import Entry, button_row
from game.ui.mouse.painting import thumbnail

WORSE, BETTER = theme.DANGER, theme.AQUA
_MEAN_ROW, _MAZE_ROW = 26, 58
_PICTURES_KEPT = 40


def _colour(change: float) -> Colour:
    return WORSE if change > 0 else BETTER if change < 0 else MUTED


class Results:
    def __init__(self, course_of: Callable[[str], Course], watch: Callable[[str], object]) -> None:
        self.course_of, self.watch = course_of, watch
        self.measure, self.group, self.pager = next(iter(MEASURES)), "Worse", Pager("Mazes")
        self.watched = ""
        self._shown: Comparison | None = None
        self._pictures: dict[tuple[str, int], pygame.Surface | None] = {}

    def _digest(self, comparison: Comparison) -> None:
        """Once for each comparison, and not for each frame."""
        self._shown, pairs = comparison, comparison.pairs
        unsolved = [pair for pair in pairs if pair.after.status != "solved"]
        self._groups = {"Worse": comparison.worse, "Better": comparison.better, "Unsolved": unsolved, "All": pairs}
        self._means = {mean.title: mean for mean in comparison.means}
        self._solved = sum(pair.before.status == "solved" for pair in pairs), len(pairs) - len(unsolved)
        self._figures = {
            field: sorted(comparison.figures(field), key=lambda row: row[1] - row[2]) for field in MEASURES
        }

    def draw(self, canvas: Canvas, rect: Rect, comparison: Comparison, names: tuple[str, str]) -> None:
        if comparison is not self._shown:
            self._digest(comparison)
        left = Rect(rect.topleft, (rect.w // 2 - 4, 46 + _MEAN_ROW * (len(MEASURES) + 1)))
        self._draw_means(canvas, panel(canvas, left), names)
        self._draw_chart(canvas, Rect(left.left, left.bottom + 8, left.w, rect.bottom - left.bottom - 8))
        self._draw_mazes(canvas, panel(canvas, Rect(left.right + 8, rect.top, rect.right - left.right - 8, rect.h)))

    def _draw_means(self, canvas: Canvas, room: Rect, names: tuple[str, str]) -> None:
        def line(row: Rect, words: tuple[str, ...], colour: Colour, last: Colour) -> None:
            canvas.text(words[0], (row.left + 8, row.centery), theme.SMALL, colour)
            for text, back, ink in zip(words[1:], (260, 110, 8), (colour, colour, last), strict=True):
                canvas.text(text, (row.right - back, row.centery), theme.SMALL_STRONG, ink, "midright", width=142)

        row, (before, after) = Rect(room.topleft, (room.w, _MEAN_ROW - 2)), self._solved
        line(row, ("Means, where both solved it", *names, "Change"), MUTED, MUTED)
        change = f"{after - before:+,}" if after != before else "the same"
        line(
            row := row.move(0, _MEAN_ROW),
            ("Mazes solved", f"{before:,}", f"{after:,}", change),
            BONE,
            _colour(before - after),
        )
        for field, measure in MEASURES.items():
            row, mean = row.move(0, _MEAN_ROW), self._means.get(measure.title)
            cell(canvas, row, f"Mean {field}", partial(setattr, self, "measure", field))
            if field == self.measure:
                canvas.box(row, None, BONE)
            title = (
                measure.heading if measure.title.startswith("mms") else measure.heading[0].upper() + measure.heading[1:]
            )
            if not mean:
                line(row, (title, "–", "–", ""), MUTED, MUTED)
                continue
            gain = mean.after - mean.before
            change = "the same" if not gain else f"{gain / mean.before:+.1%}" if mean.before else f"{gain:+.2f}"
            line(row, (title, f"{mean.before:,.2f}", f"{mean.after:,.2f}", change), BONE, _colour(gain))

    def _draw_chart(self, canvas: Canvas, rect: Rect) -> None:
        """A bar for each maze, from the greatest loss to the greatest gain."""
        (title, unit), rows = MEASURES[self.measure], self._figures[self.measure]
        room = panel(canvas, rect, f"Change in {title}, maze by maze")
        changes = [after - before for _, before, after in rows]
        if not any(changes):
            words = "The same in every maze." if rows else "No maze has this figure for both."
            canvas.text(words, room.center, colour=MUTED, anchor="center")
            return
        plot, high, low = (
            Rect(room.left + 62, room.top + 8, room.w - 62, room.h - 16),
            max(0, changes[0]),
            min(0, changes[-1]),
        )
        zero = plot.top + plot.h * high / (high - low)
        pointer, area = canvas.controls.pointer, canvas.pixels(plot)
        aimed = int((pointer[0] - plot.left) * len(rows) / plot.w) if plot.collidepoint(pointer) else None
        width, axis = area.w / len(rows), round(zero * canvas.scale)
        for index, change in enumerate(changes):
            left, right = (area.left + round(edge * width) for edge in (index, index + 1))
            if index == aimed:
                canvas.surface.fill(theme.STONE3, (left - 1, area.top, right - left + 2, area.h))
            if change:
                height = max(2, round(abs(change) / (high - low) * area.h))
                bar = left, axis - height * (change > 0), max(1, right - left - (width > 4)), height
                canvas.surface.fill(theme.WHITE if index == aimed else _colour(change), bar)
        canvas.fill(Rect(plot.left, zero, plot.w, 1), theme.STONE5)
        for value, y in (high, plot.top), (0, zero), (low, plot.bottom):
            if not value or abs(y - zero) > 14:
                label = f"{value:+.3g} {unit}".strip() if value else "0"
                canvas.text(label, (plot.left - 6, y), theme.KEYCAP, MUTED, "midright", width=64)
        worse, better = (sum(change * sign > 0 for change in changes) for sign in (1, -1))
        words, colour = f"{worse:,} worse, {better:,} better", MUTED
        if aimed is not None:
            maze, before, after = rows[aimed]
            words, colour = f"{PurePath(maze).name}: {before:.5g} → {after:.5g} {unit}", BONE
            declare(canvas, Control("Chart", plot, partial(self._watch, maze)))
        canvas.text(words, (room.right, room.top - 15), theme.SMALL, colour, "midright", width=room.w - 310)

    def _draw_mazes(self, canvas: Canvas, room: Rect) -> None:
        tabs = [
            Entry(f"{group} {len(pairs):,}", str(key), partial(self._turn, group), "", group == self.group, group)
            for key, (group, pairs) in enumerate(self._groups.items(), 1)
        ]
        button_row(canvas, Rect(room.topleft, (room.w, 30)), tabs, from_left=True, style=theme.SMALL_STRONG)
        pairs, area = self._groups[self.group], Rect(room.left, room.top + 38, room.w, room.h - 38)
        if not pairs:
            canvas.text("None.", area.center, colour=MUTED, anchor="center")
        for index, row in self.pager.rows(canvas, area, len(pairs), _MAZE_ROW):
            self._draw_maze(canvas, row, pairs[index])

    def _draw_maze(self, canvas: Canvas, row: Rect, pair: Pair) -> None:
        maze = pair.after.maze
        cell(canvas, row, f"Watch {maze}", partial(self._watch, maze))
        if maze == self.watched:
            canvas.box(row, None, BONE)
        if picture := self._picture(maze, round((row.h - 6) * canvas.scale)):
            canvas.image(picture, (row.left + row.h / 2, row.centery))
        left = row.left + row.h + 8
        canvas.text(PurePath(maze).name, (left, row.top + 12), theme.SMALL_STRONG, width=row.right - left - 70)
        canvas.text("Watch" if picture else "", (row.right - 10, row.top + 12), theme.SMALL, theme.AMBER, "midright")
        reason = pair.after.reason * (pair.after.status != "solved")
        lines = ("; ".join(pair.worse), WORSE), (reason, BONE), ("; ".join(pair.better), BETTER)
        for place, (words, colour) in enumerate([line for line in lines if line[0]][:2] or [("The same", MUTED)]):
            canvas.text(words, (left, row.top + 29 + 16 * place), theme.SMALL, colour, width=row.right - left - 8)

    def _picture(self, maze: str, side: int) -> pygame.Surface | None:
        if (maze, side) not in self._pictures:
            if len(self._pictures) >= _PICTURES_KEPT:
                del self._pictures[next(iter(self._pictures))]
            try:
                self._pictures[maze, side] = thumbnail(self.course_of(maze).maze, side)
            except InputError:  # its row says why
                self._pictures[maze, side] = None
        return self._pictures[maze, side]

    def _turn(self, group: str) -> None:
        self.group, self.pager.first = group, 0

    def _watch(self, maze: str) -> None:
        self.watch(maze)
        self.watched = maze
