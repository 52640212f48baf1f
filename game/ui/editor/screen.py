"""The editor's screen: turns input into strokes and commands, and lays out the map and the panels."""

import contextlib
import re
from functools import partial
from math import dist, floor
from pathlib import Path

import pygame
from pygame import Rect

from game.content.files.problems import MAX_PARTY, Problem
from game.files import InputError
from game.nav import Point
from game.session.editor import edits
from game.session.editor.drafts import Draft, left_behind
from game.session.editor.painter import Painter
from game.session.editor.palette import swatch_of, swatches
from game.session.editor.workbench import Workbench
from game.session.modes.playtest import Playtest
from game.ui.battle import BattleScreen
from game.ui.editor import toolbars, words
from game.ui.editor.file_commands import FileCommands
from game.ui.editor.map_view import MapView, Pin
from game.ui.editor.panels import review
from game.ui.editor.panels.palette import draw_palette
from game.ui.editor.panels.settings import draw_settings
from game.ui.editor.panels.waves import WavePanel, nest_name
from game.ui.editor.recovery import offer_next
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer, Position
from game.ui.kit.keys import ARROWS
from game.ui.kit.pager import Pager
from game.ui.kit.sprites import wear
from game.ui.kit.widgets import button, columns
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

TABS = PAINT, LEVEL, WAVES = "Paint", "Level", "Waves"
_CLICK_SLACK = 4  # canvas units that a right click may drift before it is a pan
_STATUS = 28  # the height of the line under the map


class EditorScreen(Screen):
    help_text, help_keys = words.HELP, words.KEYS

    def __init__(self, app: App, bench: Workbench, draft: Draft | None = None) -> None:
        """With no `draft` of its own yet, it first offers back any that were left behind."""
        super().__init__(app)
        self.draft, self._has_offered = draft or Draft(app.notify), draft is not None
        self.bench, self.painter = bench, Painter(bench)
        self.view, self.waves = MapView(bench.level), WavePanel(bench)
        self.review = review.Review(self.view.analysis)
        self.files = FileCommands(app, bench, self._adopt)
        self.tab, self._palette_pager = PAINT, Pager("Palette")
        self.cursor: Point | None = None
        self._right_pressed_at: Position | None = None

    def _adopt(self, bench: Workbench, draft: Draft | None = None) -> None:
        self.app.replace(EditorScreen(self.app, bench, draft or Draft(self.app.notify)))

    # What the user can do

    def undo(self) -> None:
        """Ctrl+Shift+Z redoes, as it does everywhere else."""
        self._end_stroke()
        (self.bench.redo if pygame.key.get_mods() & pygame.KMOD_SHIFT else self.bench.undo)()

    def redo(self) -> None:
        self._end_stroke()
        self.bench.redo()

    def test_play(self, *, watch: bool = False) -> None:
        if self._is_playable():
            check = self.review.check
            commands = check.verdict.commands if watch and check and check.verdict else ()
            self.app.push(BattleScreen(self.app, Playtest(self.bench.level, commands)))

    def ask_planner(self) -> None:
        if self._is_playable():
            self.review.ask_planner()

    def visit(self, problem: Problem) -> None:
        """Go to where a problem can be put right."""
        wave = re.match(r"waves\[(\d+)", problem.key)
        self.tab = WAVES if wave else PAINT if problem.key in ("map", "party") else LEVEL
        if wave:
            self.waves.choose(int(wave[1]))
        elif problem.point:
            self.cursor = problem.point
            self.view.camera.reveal(problem.point)
        elif problem.missing:
            self.paint_with(problem.missing)

    def paint_with(self, kind: str) -> None:
        self.tab = PAINT
        self.painter.choose_swatch(swatch_of(kind, self.bench.level))
        self.painter.choose_tool("brush")

    def _is_playable(self) -> bool:
        self._end_stroke()
        self.view.show(self.bench.level, at_once=True)
        self.review.update(self.view.analysis)
        if self.review.problems:
            self.app.speaker.play("refuse")
            self.app.notify(f"It cannot be played yet: {self.review.problems[0].cause}.")
            self.visit(self.review.problems[0])
        return not self.review.problems

    def _end_stroke(self) -> None:
        self.painter.release()
        self.painter.remark = ""
        self.draft.follow(self.bench)

    # The window

    def on_drop(self, path: Path) -> bool:
        self._end_stroke()
        self.files.open(path)
        return True

    def may_close(self) -> bool:
        self.controls.finish_typing()
        self._end_stroke()
        if self.bench.unsaved:
            self.files.once_safe(self.app.quit)
        return not self.bench.unsaved

    def close(self) -> None:
        self.review.dismiss_planner()
        if self.bench.unsaved:  # the program is ending on an error or Ctrl+C, with no chance to ask
            with contextlib.suppress(InputError):
                self.bench.rescue()
        (self.draft.release if self.bench.unsaved else self.draft.discard)()
        self.view.close()

    # Input

    @property
    def cursor_square(self) -> Rect | None:
        return self.view.camera.square(self.cursor) if self.cursor else None

    def on_key(self, key: str) -> bool:
        painter, cursor = self.painter, self.cursor
        if key == "Esc" and (self.controls.focus or painter.anchor):
            self.controls.focus = None
            painter.cancel()
        elif key in ARROWS and not self.controls.focus:
            (x, y), (dx, dy) = cursor or map(floor, self.view.camera.centre), ARROWS[key] if cursor else (0, 0)
            self._point_at(self._within_map(x + dx, y + dy), reveal=True)
        elif key in ("Enter", "Space") and painter.anchor:
            painter.release()
        elif key in ("Enter", "Space") and cursor and not self.controls.focus:
            self._use_tool(cursor)
            if key == "Enter" and not painter.spans:
                painter.release()
        elif key in ("Delete", "Backspace") and cursor:
            painter.erase_tile(cursor)
        elif key == "I" and cursor:
            painter.choose_swatch(edits.swatch_at(self.bench.level, cursor))
        elif key in ("[", "]"):
            library = swatches(self.bench.level)
            painter.choose_swatch(library[(library.index(painter.swatch) + (1 if key == "]" else -1)) % len(library)])
        else:
            return self.view.camera.take_key(key)
        return True

    def on_pointer(self, event: Pointer) -> None:
        camera, painter = self.view.camera, self.painter
        for listener in camera, self.review.pager, self.waves.pager, self.waves.recruits_pager, self._palette_pager:
            listener.take_pointer(event)
        dragged_to = self._within_map(*map(floor, camera.position_at(event.position))) if painter.anchor else None
        self._point_at(dragged_to or camera.tile_at(event.position))
        if event.button == pygame.BUTTON_LEFT:
            if event.kind == "release":
                painter.release()
            elif self.cursor:
                self._use_tool(self.cursor)
        elif event.button == pygame.BUTTON_RIGHT and event.kind == "press":
            self._right_pressed_at = event.position
        elif self._right_pressed_at and dist(self._right_pressed_at, event.position) > _CLICK_SLACK:
            self._right_pressed_at = None
        elif self._right_pressed_at and event.button == pygame.BUTTON_RIGHT:
            self._right_pressed_at = None
            if self.cursor:
                painter.erase_tile(self.cursor)

    def _within_map(self, x: int, y: int) -> Point:
        width, height = self.bench.size
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def _point_at(self, point: Point | None, *, reveal: bool = False) -> None:
        self.cursor = point
        if point:
            self.painter.drag(point)
        if point and reveal:
            self.view.camera.reveal(point)

    def _use_tool(self, point: Point) -> None:
        if self.tab == WAVES and point in self.view.analysis.nests and self.painter.tool not in ("move", "erase"):
            self.waves.use_nest(point)
        else:
            self.painter.press(point)
            self.app.speaker.play("refuse" if self.painter.remark else "step")

    # Time and drawing

    def update(self, seconds: float) -> None:
        self.painter.catch_up()
        if (check := self.review.check) and check.running:
            check.update()
            if check.verdict:
                self.app.speaker.play("progress" if check.verdict.outcome == "won" else "bell")
        if self.controls.held or self.controls.focus:  # a stroke by keyboard has no button to let go of
            self.painter.release()
        if self.cursor:
            self.cursor = self._within_map(*self.cursor)  # the map may have shrunk
        self.draft.follow(self.bench)
        if not self._has_offered:
            self._has_offered = True
            offer_next(self.app, left_behind(self.app.notify), self._adopt)

    def draw(self, canvas: Canvas) -> None:
        if self.app.screen is not self:  # the dialog on top will get the end of the stroke
            self._end_stroke()
        self.view.show(self.bench.level, mid_stroke=self.painter.anchor is not None)
        self.review.update(self.view.analysis)
        wear(self.view.analysis.state.catalog.sprites)
        width, height = canvas.rect.size
        board = Rect(0, theme.BAR, width - theme.COLUMN - 2 * theme.GAP, height - 2 * theme.BAR - _STATUS)
        canvas.surface.fill(theme.INK)
        self.view.draw(canvas, board.inflate(-8, -8), self.painter, self.cursor, self._pins())
        self._draw_status(canvas, Rect(12, board.bottom, board.w - 16, _STATUS - 4))
        self._draw_column(
            canvas,
            Rect(board.right + theme.GAP, board.top + theme.GAP, theme.COLUMN, board.h + _STATUS - 2 * theme.GAP),
        )
        top, bottom = widgets.bars(canvas, self.bench.level.name, words.file_state(self.bench), 220)
        toolbars.draw_tools(canvas, bottom, self.painter, self.undo, self.redo)
        toolbars.draw_trials(
            canvas, bottom, self.view, self.ask_planner, self.test_play, ready=not self.review.problems
        )
        escape = None if self.controls.focus or self.painter.anchor else "Esc"
        toolbars.draw_commands(canvas, top, self.files, self.show_help, escape)

    def _pins(self) -> list[Pin]:
        pins = [
            Pin(finding.point, "!", colour)
            for findings, colour in ((self.review.problems, theme.DANGER), (self.review.doubts, theme.AMBER))
            for finding in findings
            if finding.point
        ]
        chosen, nests = self.waves.wave.nest if self.waves.wave else None, self.view.analysis.nests
        for nest in nests[:99] if self.tab == WAVES else ():
            pins.append(Pin(nest, nest_name(nest, nests), theme.WHITE if nest == chosen else theme.GREEN))
        return pins

    def _draw_status(self, canvas: Canvas, line: Rect) -> None:
        width, height = self.bench.size
        place = f"{width}×{height} tiles"
        if self.cursor:
            place = f"{self.cursor[0]},{self.cursor[1]}  {self.view.describe(self.cursor)}"
        right = canvas.text(place, line.midright, theme.SMALL, theme.STONE6, "midright").left
        text, colour = (
            (self.painter.remark, theme.AMBER) if self.painter.remark else (words.prompt(self.painter), theme.MUTED)
        )
        canvas.text(text, line.midleft, theme.SMALL, colour, width=right - line.left - 16)

    def _draw_column(self, canvas: Canvas, column: Rect) -> None:
        for number, (tab, rect) in enumerate(
            zip(TABS, columns(Rect(column.topleft, (column.w, 32)), 3, 4), strict=True), 1
        ):
            show = partial(setattr, self, "tab", tab)
            button(canvas, rect, tab, show, key=str(number), selected=tab == self.tab, style=theme.SMALL_STRONG)
        findings = Rect(column.x, column.bottom - review.HEIGHT, column.w, review.HEIGHT)
        room = widgets.panel(canvas, Rect(column.x, column.y + 38, column.w, findings.y - column.y - 44))
        if self.tab == PAINT:
            party = list(edits.explorers(self.view.analysis.level).values())[:MAX_PARTY]
            draw_palette(canvas, room, self.painter, party, self._palette_pager)
        elif self.tab == LEVEL:
            draw_settings(canvas, room, self.bench)
        else:
            self.waves.draw(canvas, room, self.view.analysis.nests, partial(self.paint_with, "nest"))
        self.review.draw(canvas, findings, self.visit, partial(self.test_play, watch=True))
