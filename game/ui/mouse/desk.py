"""All that is on the screen for one mouse: its maze, its card and its pages, and its build."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.session.mouse.build import Build
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import panel
from game.ui.mouse.card import CARD_HEIGHT, SHORT_CARD_HEIGHT, CardActions, draw_card
from game.ui.mouse.chrome import Entry, button_row
from game.ui.mouse.lane import Lane
from game.ui.mouse.maze_view import MazeView
from game.ui.mouse.pages.map import MapPage
from game.ui.mouse.pages.page import Page, Viewing
from game.ui.mouse.pages.runs import RunsPage
from game.ui.mouse.pages.texts import BuildPage, LogPage, TracePage

TABS_HEIGHT = 30
_PAGE_KEYS = {"Maze": "0", "Runs": "1", "Map": "2", "Log": "3", "Trace": "4", "Build": "5"}


class Desk:
    def __init__(self, viewing: Viewing, lane: Lane, build: Build | None) -> None:
        self.viewing, self.lane, self.build = viewing, lane, build
        self.view = view = MazeView(lane)
        self.pages: dict[str, Page] = {"Runs": RunsPage(viewing, view), "Map": MapPage(viewing, view)}
        if lane.program:
            self.pages |= {kind.title: kind(viewing, view) for kind in (LogPage, TracePage, BuildPage)}
        self.show_build(build)

    def show_build(self, build: Build | None) -> None:
        self.build = build
        if isinstance(page := self.pages.get("Build"), BuildPage):
            page.show(build)

    def page(self, *, racing: bool) -> Page | None:
        """The one that is open. In a race the maze takes the place of a page, and is None."""
        return self.pages.get(self.viewing.page, None if racing else self.pages["Runs"])

    def draw_maze(self, canvas: Canvas, rect: Rect) -> None:
        viewing = self.viewing
        if viewing.flooding:
            self.view.draw_flooding(canvas, rect, viewing.flooding, viewing.flood_transport.step)
        else:
            self.view.draw(canvas, rect, numbers=viewing.numbers, best=viewing.best_route)

    def draw(self, canvas: Canvas, rect: Rect, choose: Action, build: Action, *, racing: bool) -> None:
        actions = CardActions(choose, build, self._reset, self._next_crash)
        card, page = (
            Rect(rect.topleft, (rect.w, SHORT_CARD_HEIGHT if racing else CARD_HEIGHT)),
            self.page(racing=racing),
        )
        draw_card(canvas, card, self.lane, self.build, actions)
        top = card.bottom + 4
        if not racing:
            row = Rect(rect.left, top + 2, rect.w, TABS_HEIGHT)
            spare, top = row.right - draw_tabs(canvas, row, [self]).right - 16, row.bottom + 4
            words = self.view.describe(canvas.controls.pointer)
            canvas.text(words, (row.right - 4, row.centery), theme.SMALL, theme.MUTED, "midright", width=spare)
        area = Rect(rect.left, top, rect.w, rect.bottom - top)
        if page:
            page.draw(canvas, panel(canvas, area))
        else:
            self.draw_maze(canvas, area)

    def draw_ticks(self, canvas: Canvas, track: Rect) -> None:
        """On the scrubber: where each run began, and under it each crash."""
        lane, length = self.lane, max(1, self.viewing.transport.length)
        crashes = lane.crash_steps
        runs = [lane.steps_of(run)[0] for run in lane.trial.runs[-100:]]
        for steps, top, colour in (
            (runs, track.top - 2, theme.SLOTS[lane.slot].main),
            (crashes, track.bottom - 5, theme.DANGER),
        ):
            for x in {
                track.left + track.w * min(step, length) // length for step in steps[:: len(steps) // track.w + 1]
            }:
                canvas.fill(Rect(x - 1, top, 2, 7), colour)

    def _reset(self) -> None:
        """The program is at the last step, so that is where the button acts."""
        assert self.lane.program
        self.lane.program.press_reset()
        self.viewing.seek(self.lane.length)
        self.viewing.transport.playing = True

    def _next_crash(self) -> None:
        if steps := self.lane.crash_steps:
            self.viewing.seek(steps[bisect_right(steps, self.lane.step) % len(steps)])


def draw_tabs(canvas: Canvas, room: Rect, desks: Sequence[Desk]) -> Rect:
    """In a race, one row turns the pages of both mice."""
    viewing, racing = desks[0].viewing, len(desks) > 1
    titles = [
        title for title in _PAGE_KEYS if any(title in desk.pages for desk in desks) or (racing and title == "Maze")
    ]
    chosen = viewing.page if viewing.page in titles else titles[0]
    turn = partial(setattr, viewing, "page")
    entries = [
        Entry(title, _PAGE_KEYS[title], partial(turn, title), "", title == chosen, f"{title} page") for title in titles
    ]
    return button_row(canvas, room, entries, from_left=True, style=theme.SMALL_STRONG)
