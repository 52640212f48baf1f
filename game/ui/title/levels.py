"""The list of levels, each with a picture of its map."""

from functools import lru_cache, partial

import pygame
from pygame import Rect

from game.content.boards import shipped_levels
from game.content.level import Level, start_battle
from game.rules.lights import landscape
from game.ui.app import App
from game.ui.battle import BattleScreen
from game.ui.battle.board.brush import Brush
from game.ui.battle.board.cast import Cast
from game.ui.board.ground import Ground, paint_ground
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.widgets import bars, button, columns, declare
from game.ui.screen import Screen

_ACROSS, _DOWN = 3, 2


@lru_cache(maxsize=_ACROSS * _DOWN)
def level_picture(level: Level, size: tuple[int, int]) -> pygame.Surface:
    state, canvas = start_battle(level), Canvas(pygame.Surface(size))
    board, field = state.board, landscape(state)
    camera = Camera(board.width, board.height)
    camera.place(canvas, canvas.rect.inflate(4, 4))
    paint_ground(
        canvas.surface, camera, Ground(state.terrain.grid, board.unpad(field.heights), board.unpad(field.basins))
    )
    brush, cast = Brush(canvas.surface, camera, board), Cast(state, state)
    cast.draw_fixtures(brush, stairs_open=True)
    cast.draw_bodies(brush, 0, {}, None)
    return canvas.surface


class LevelList(Screen):
    help_keys = (("Arrows", "Choose"), ("Enter", "Play"), ("PageUp PageDown", "Turn the page"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.levels = shipped_levels()
        self.page = 0
        self.controls.focus = "level 0"

    @property
    def pages(self) -> int:
        return -(-len(self.levels) // (_ACROSS * _DOWN))

    def turn(self, way: int) -> None:
        self.page = min(max(self.page + way, 0), self.pages - 1)

    def on_pointer(self, event: Pointer) -> None:
        if event.kind == "wheel":
            self.turn(-1 if event.wheel > 0 else 1)

    def play(self, level: Level) -> None:
        self.app.push(BattleScreen(self.app, level))

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        _, bottom = bars(canvas, "Levels", f"Page {self.page + 1} of {self.pages}" if self.pages > 1 else "")
        room = canvas.rect.inflate(-32, -2 * theme.BAR - 24)
        height = (room.h - 12 * (_DOWN - 1)) // _DOWN
        rows = [Rect(room.x, room.y + row * (height + 12), room.w, height) for row in range(_DOWN)]
        cells = [cell for row in rows for cell in columns(row, _ACROSS, 12)]
        for place, (level, cell) in enumerate(zip(self.levels[self.page * len(cells) :], cells, strict=False)):
            lit = declare(canvas, Control(f"level {place}", cell, partial(self.play, level)))
            canvas.box(cell, theme.STONE1, theme.STONE5 if lit else theme.STONE2)
            picture = canvas.pixels(Rect(cell.x + 4, cell.y + 4, cell.w - 8, cell.h - 92))
            canvas.surface.blit(level_picture(level, picture.size), picture)
            canvas.text(level.name, (cell.x + 14, cell.bottom - 72), theme.HEADING, width=cell.w - 28)
            canvas.paragraph(
                level.about, Rect(cell.x + 14, cell.bottom - 59, cell.w - 28, 54), theme.SMALL, theme.MUTED
            )
        button(canvas, Rect(bottom.topleft, (120, bottom.h)), "Back", self.app.pop, key="Esc")
        for way, label, key, x in (
            ((-1, "Previous", "PageUp", 366), (1, "Next", "PageDown", 180)) if self.pages > 1 else ()
        ):
            turn = partial(self.turn, way) if 0 <= self.page + way < self.pages else None
            button(canvas, Rect(bottom.right - x, bottom.y, 180, bottom.h), label, turn, key=key)
