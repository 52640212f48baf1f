"""The title screen."""

from functools import partial
from pathlib import Path

from pygame import Rect

from game.session.run.save_paths import about_the_save
from game.ui.common.wall_question import open_or_ask
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Pointer
from game.ui.kit.sprites import GRIDS
from game.ui.kit.widgets import button, columns, panel, shortcut
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.teaching import open_tutorial
from game.ui.title import menu
from game.ui.title.backdrop import Backdrop

_MENU_WIDTH = 456
_ROW, _GAP = 38, 6
_ENTRY, _FIRST_ENTRY = 48, 72  # heights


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
        self.group: menu.Item | None = None  # the entry whose own items are listed
        self.controls.focus = (menu.TUTORIAL if self.app.profile.should_offer_tutorial() else menu.PLAY).id

    def open(self, build: menu.Build) -> None:
        self.app.push(build(self.app))
        self._was_away = True

    def choose(self, item: menu.Item) -> None:
        if item is menu.PLAY and not self.saved:  # the daily run is on that screen too
            self.choose(menu.NEW_RUN)
        elif item.items:
            self.group, self.controls.focus = item, item.items[0].id
        elif item.build is None:
            self.app.quit()
        elif (
            item is menu.TUTORIAL and self.app.profile.should_offer_tutorial()
        ):  # a newcomer goes on to their first run
            self.app.profile.mark_tutorial_offered()
            self.open(partial(open_tutorial, then=partial(self.choose, menu.NEW_RUN)))
        else:
            self.open(item.build)

    def close_group(self) -> None:
        assert self.group
        self.controls.focus, self.group = self.group.id, None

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
        top, listed = room.y + 160, self.group.items if self.group else menu.ENTRIES
        if self.group:
            canvas.text(self.group.label, (room.centerx, top + 18), theme.TITLE, theme.STONE6, "center")
            top += 44
        for item in listed:
            height = _FIRST_ENTRY if item is menu.PLAY else _ENTRY
            self._draw_item(canvas, Rect(room.x, top, room.w, height), item, Rect(room.x, room.bottom - 62, room.w, 60))
            top += height + _GAP
        if self.group:
            back = Rect(room.x, top + 12, room.w, _ROW)
            button(canvas, back, "Back", self.close_group, key="Esc", icon="undo", name="back")
        for item in menu.ITEMS:
            if item not in listed and (opens := self._opener(item)):
                shortcut(canvas, item.key, opens)

    def _opener(self, item: menu.Item) -> Action | None:
        return None if item is menu.CONTINUE and not self.saved else partial(self.choose, item)

    def _draw_item(self, canvas: Canvas, cell: Rect, item: menu.Item, caption: Rect) -> None:
        opens, is_first = self._opener(item), item is menu.PLAY
        button(canvas, cell, "", opens, key=item.key, name=item.id, selected=is_first)
        canvas.controls.shown[-1].label = item.label
        # Sprites of every size share one column here, so that the labels line up.
        zoom = 3 if is_first else 2 if len(GRIDS[item.icon]) < 18 else 1.5
        canvas.sprite(item.icon, (cell.x + 32, cell.centery), zoom, look="plain" if opens else "dim")
        style = theme.TITLE._replace(size=32) if is_first else theme.STRONG._replace(size=18)
        colour = theme.INK if is_first else theme.BONE if opens else theme.STONE4
        canvas.text(item.label, (cell.x + 64, cell.centery), style, colour)
        if item.items and not is_first:
            x, y = cell.right - 44, cell.centery
            canvas.line([(x - 5, y - 6), (x + 1, y), (x - 5, y + 6)], theme.MUTED, 2)
        if self.controls.focus == item.id:
            about = self.saved if item in (menu.PLAY, menu.CONTINUE) and self.saved else item.about
            canvas.paragraph(about, caption, colour=theme.MUTED, centred=True)

    def _draw_offer(self, canvas: Canvas, rect: Rect) -> None:
        room = panel(canvas, rect, border=theme.AMBER).inflate(-12, -8)
        canvas.sprite("warden", (room.x + 40, room.centery), 4)
        canvas.text("First time here?", (room.x + 96, room.y + 12), theme.TITLE)
        line = "Five minutes teach the one rule that everything follows."
        canvas.text(line, (room.x + 96, room.y + 42), colour=theme.STONE6)
        play, skip = columns(Rect(room.x + 96, room.bottom - _ROW, room.w - 96, _ROW), 2)
        button(
            canvas,
            play,
            "Play the tutorial",
            partial(self.choose, menu.TUTORIAL),
            key="T",
            selected=True,
            name="accept tutorial",
        )
        button(canvas, skip, "No thanks", self.app.profile.mark_tutorial_offered, key="X", name="decline tutorial")
