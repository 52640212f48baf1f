"""The title screen."""

from functools import partial
from pathlib import Path

from pygame import Rect

from game.session.run.save_paths import about_the_save
from game.ui.common.wall_question import open_or_ask
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.sprites import GRIDS
from game.ui.kit.widgets import button, columns, panel
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.teaching import open_tutorial
from game.ui.title import menu
from game.ui.title.backdrop import Backdrop

_MENU_WIDTH = 456
_ROW, _GAP = 38, 5


class TitleScreen(Screen):
    help_text = (
        (
            "Watershed.",
            "Three lantern-bearers rob a flooding ruin, where everything runs to the nearest light. You cannot "
            "outfight the horde, but you can steer it.",
        ),
        ("Files.", "Drop a level, a map or a maze on this screen to play it, or a replay to watch it."),
    )
    help_keys = (("Arrows", "Choose"), ("Enter", "Open"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.backdrop = Backdrop()
        self._was_away = False
        self._show_save(about_the_save())

    def _show_save(self, saved: str | None) -> None:
        self.saved = saved
        if saved:  # whoever has begun a run has answered the offer
            self.app.profile.mark_tutorial_offered()
        first = menu.TUTORIAL if self.app.profile.should_offer_tutorial() else menu.NEW_RUN
        self.controls.focus = (menu.CONTINUE if saved else first).label

    def open(self, build: menu.Build) -> None:
        self.app.push(build(self.app))
        self._was_away = True

    def choose(self, item: menu.Item) -> None:
        if item.build is None:
            self.app.quit()
        elif (
            item is menu.TUTORIAL and self.app.profile.should_offer_tutorial()
        ):  # a newcomer goes on to their first run
            self.app.profile.mark_tutorial_offered()
            self.open(partial(open_tutorial, then=partial(self.choose, menu.NEW_RUN)))
        else:
            self.open(item.build)

    def on_drop(self, path: Path) -> bool:
        open_or_ask(self.app, lambda wall: self.open(partial(menu.dropped_file, path, wall)))
        return True

    def on_pointer(self, event: Pointer) -> None:
        if (control := self.controls.under_pointer()) and event.kind == "move":
            self.controls.focus = control.name
        self.backdrop.follow(event.position)

    def update(self, seconds: float) -> None:
        if self._was_away and (saved := about_the_save()) != self.saved:
            self._show_save(saved)
        self._was_away = False
        self.backdrop.update(seconds * min(2, self.app.settings.animation_speed))  # it has no end to skip to

    def draw(self, canvas: Canvas) -> None:
        view = Rect(_MENU_WIDTH, 0, canvas.rect.w - _MENU_WIDTH + 1, canvas.rect.h + 1)
        self.backdrop.draw(canvas, view)
        canvas.fill(Rect(0, 0, _MENU_WIDTH, view.h), theme.STONE1)
        canvas.fill(Rect(_MENU_WIDTH - 2, 0, 2, view.h), theme.STONE3)
        self._draw_menu(canvas, Rect(30, canvas.rect.centery - 348, _MENU_WIDTH - 62, 696))
        if self.app.profile.should_offer_tutorial():
            self._draw_offer(canvas, Rect(0, 0, 600, 132).move_to(midbottom=(view.centerx, view.bottom - 28)))

    def _draw_menu(self, canvas: Canvas, room: Rect) -> None:
        for slot, name in enumerate(("warden", "sapper", "piper")):
            canvas.sprite(name, (room.centerx + 64 * (slot - 1), room.y + 30), 3, slot=slot)
        canvas.text("Watershed", (room.centerx, room.y + 88), theme.TITLE._replace(size=50), anchor="center")
        motto = "Everything runs to the nearest light."
        canvas.text(motto, (room.centerx, room.y + 126), colour=theme.AMBER, anchor="center")
        top = room.y + 144
        for heading, rows in menu.GROUPS.items():
            end = canvas.text(heading, (room.x, top + 14), theme.LABEL, theme.MUTED).right + 8 if heading else room.x
            canvas.fill(Rect(end, top + (13 if heading else 7), room.right - end, 2), theme.STONE2)
            top += 28 if heading else 21
            for row in rows:
                for item, cell in zip(row, columns(Rect(room.x, top, room.w, _ROW), len(row), _GAP), strict=True):
                    self._draw_item(canvas, cell, item, Rect(room.x, room.bottom - 48, room.w, 44))
                top += _ROW + _GAP

    def _draw_item(self, canvas: Canvas, cell: Rect, item: menu.Item, caption: Rect) -> None:
        is_continue = item is menu.CONTINUE
        opens = None if is_continue and not self.saved else partial(self.choose, item)
        button(canvas, cell, "", opens, key=item.key, name=item.label)
        # Sprites of every size share one column here, so that the labels line up.
        zoom = 2 if len(GRIDS[item.icon]) < 16 else 1.5
        canvas.sprite(item.icon, (cell.x + 24, cell.centery), zoom, look="plain" if opens else "dim")
        canvas.text(item.label, (cell.x + 48, cell.centery), theme.STRONG, theme.BONE if opens else theme.STONE4)
        if self.controls.focus == item.label:
            about = self.saved if is_continue and self.saved else item.about
            canvas.paragraph(about, caption, colour=theme.MUTED, centred=True)

    def _draw_offer(self, canvas: Canvas, rect: Rect) -> None:
        room = panel(canvas, rect, border=theme.AMBER).inflate(-12, -8)
        canvas.sprite("warden", (room.x + 40, room.centery), 4)
        canvas.text("First time here?", (room.x + 96, room.y + 12), theme.TITLE)
        line = "Five minutes teach the one rule that everything follows."
        canvas.text(line, (room.x + 96, room.y + 42), colour=theme.STONE6)
        play, skip = columns(Rect(room.x + 96, room.bottom - _ROW, room.w - 96, _ROW), 2)
        button(canvas, play, "Play the tutorial", partial(self.choose, menu.TUTORIAL), key="T", selected=True)
        button(canvas, skip, "No thanks", self.app.profile.mark_tutorial_offered, key="X")
