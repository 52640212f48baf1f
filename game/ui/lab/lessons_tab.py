"""The Lessons tab: a shelf of prepared lessons, and then one of them, a page at a time."""

from dataclasses import replace
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.lab.lessons import Lesson, Page, lessons
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.form import Form
from game.ui.kit.memory import screen_cache
from game.ui.kit.pager import cell
from game.ui.kit.widgets import button, columns, shortcut, stressed
from game.ui.lab import terrain
from game.ui.lab.model import Maze
from game.ui.lab.race_tab import Racing
from game.ui.lab.show import Show
from game.ui.lab.solve_tab import SolveTab

_ACROSS = 3
_TEXT_SIZES = range(18, 10, -1)
_SECONDS = 20  # that a search takes: long enough to talk over


@screen_cache(8)
def _thumbnail(lesson: Lesson, side: int) -> pygame.Surface:
    """`side` is a tile's, in pixels."""
    board = lesson.puzzle.board
    image = pygame.Surface((board.width * side, board.height * side))
    image.fill(theme.INK)
    for y, x in np.argwhere(board.passable).tolist():
        image.fill(theme.STONE4, (x * side, y * side, side - 1, side - 1))
        if (cost := lesson.puzzle.cost_at((x, y))) > 1:
            image.blit(terrain.tile(cost, side), (x * side, y * side))
    return image


class LessonsTab(Racing, SolveTab):
    title = "Lessons"
    lesson: Lesson | None = None
    number = 0  # of the page, from 0

    @property
    def page(self) -> Page | None:
        return self.lesson.pages[self.number] if self.lesson else None

    @property
    def shows_maze(self) -> bool:
        return self.page is not None and len(self.page.runners) == 1

    @property
    def walker(self) -> str:
        return self.page.runners[0].look if self.page else super().walker

    @property
    def is_asking(self) -> bool:
        return bool(self.page and self.page.asks and self.transport.step == self.page.step)

    def enter(self) -> None:
        """A lesson stays open for as long as its maze does, even if that is painted on."""
        if self.lesson and self.model.maze.title.removesuffix(", edited") == self.lesson.name:
            self._run()
        else:
            self._shelve()

    def maze_changed(self, *, settled: bool) -> None:
        if self.shows_maze and self.lesson and self.model.maze.title.startswith(self.lesson.name):
            super().maze_changed(settled=settled)
        else:
            self.enter()

    def _shelve(self) -> None:
        self.lesson = self.race = None
        self.model.rest("")

    def open(self, lesson: Lesson, number: int = 0) -> None:
        """Its maze takes the place of the one there was, which undo brings back."""
        self.lesson, self.number = lesson, number
        if self.model.maze != Maze(lesson.puzzle, lesson.name):
            self.model.load(Maze(lesson.puzzle, lesson.name))
        self._run()

    def _turn_to(self, lesson: Lesson, number: int) -> None:
        """What was painted stays for the rest of the lesson."""
        if lesson is self.lesson:
            self.number = number
            self._run()
        else:
            self.open(lesson, number)

    def _run(self) -> None:
        model, page, self.race = self.model, self.page, None
        assert page
        model.options = replace(model.options, diagonal=page.diagonal)
        if self.shows_maze:
            model.solver, model.options = page.runners[0].solver, page.runners[0].options(model.options)
            self.solve()
        else:
            self.start_race(page.runners, step=page.step)

    def present(self, search: Show, *, finished: bool) -> None:
        view = self.model.view
        view.present(search, _SECONDS, finished=finished)
        if self.page and self.page.step is not None and not finished:
            if self.page.step > search.replay.steps:
                self.app.notify(
                    f"This page opens at step {self.page.step:,}, but its search has {search.replay.steps:,}."
                )
            view.transport.seek(self.page.step)
            view.update(0)

    def draw(self, canvas: Canvas, body: Rect) -> None:
        if self.lesson:
            super().draw(canvas, body)
            return
        shelf = lessons()
        down = -(-len(shelf) // _ACROSS)
        height = (body.h + theme.GAP) // down - theme.GAP
        rows = (Rect(body.left, body.top + row * (height + theme.GAP), body.w, height) for row in range(down))
        cards = [card for row in rows for card in columns(row, _ACROSS, theme.GAP)]
        for number, (lesson, card) in enumerate(zip(shelf, cards, strict=False), 1):
            cell(canvas, card, lesson.name, partial(self.open, lesson))
            self._draw_card(canvas, card.inflate(-28, -24), number, lesson)

    def _draw_card(self, canvas: Canvas, room: Rect, number: int, lesson: Lesson) -> None:
        puzzle, picture = lesson.puzzle, room.move_to(h=room.h - 76)
        side = int(canvas.scale * min(picture.w / puzzle.board.width, picture.h / puzzle.board.height))
        canvas.fill(picture, theme.INK)
        shown = canvas.image(_thumbnail(lesson, max(2, side)), picture.center)
        for name, (x, y) in (lesson.pages[0].runners[0].look, puzzle.start), ("stairs", puzzle.goal):
            place = shown.left + (x + 0.5) * side / canvas.scale, shown.top + (y + 0.5) * side / canvas.scale
            canvas.sprite(name, place, 1.5)
        canvas.text(f"{number}. {lesson.name}", (room.left, picture.bottom + 20), theme.Style(20, 700), theme.AMBER)
        canvas.paragraph(lesson.about, Rect(room.left, picture.bottom + 36, room.w, 44))

    def draw_settings(self, form: Form) -> None:
        canvas, lesson, page, room = form.canvas, self.lesson, self.page, form.rect
        assert lesson and page
        form.heading(f"Page {self.number + 1} of {len(lesson.pages)}")
        text = Rect(room.left, form.row(0).top, room.w, 0)
        text.top = canvas.paragraph(page.name, text.move_to(h=84), theme.Style(20, 700), theme.WHITE) + 6
        foot = Form(canvas, room.move_to(h=112 + 56 * self.shows_maze).move_to(bottom=room.bottom))
        words, text.h = stressed(page.text.strip()), foot.rect.top - text.top - 4
        fitting = (size for size in _TEXT_SIZES if canvas.paragraph_height(words, text.w, theme.Style(size)) <= text.h)
        canvas.paragraph(words, text, theme.Style(next(fitting, _TEXT_SIZES[-1])))
        if self.shows_maze:
            self._draw_brushes(canvas, foot.row(50, 6))
        edited = self.model.puzzle != lesson.puzzle
        again, tip = (
            partial(self.open, lesson, self.number),
            "The page's figures are for the lesson's own maze" * edited,
        )
        label = "Restore the maze" if edited else "Again"
        button(canvas, foot.row(32, 5), label, again, key="R", name="Again", selected=edited, tip=tip)
        ways = ("Previous", -1, "PageUp"), ("Next", 1, "PageDown")
        for (label, way, key), place in zip(ways, columns(foot.row(38, 5), 2, 4), strict=True):
            turn = self._turn(lesson, way)
            button(canvas, place, label, turn, tip=key, selected=way > 0 and bool(turn))
            if turn:
                shortcut(canvas, key, turn)
        button(canvas, foot.row(32), "All lessons", self._shelve, key="N")

    def _turn(self, lesson: Lesson, way: int) -> Action | None:
        """From a lesson's last page, on to the next lesson."""
        course = lessons() if lesson in lessons() else (lesson,)
        pages = [(one, number) for one in course for number in range(len(one.pages))]
        place = pages.index((lesson, self.number)) + way
        return partial(self._turn_to, *pages[place]) if 0 <= place < len(pages) else None
