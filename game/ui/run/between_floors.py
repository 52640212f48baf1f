"""The frame around the choices between floors: the way so far along the top, and the party down the right."""

from collections.abc import Sequence
from math import dist

from pygame import Rect

from game.ui.battle.pause import pause
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.widgets import bars, button, declare, panel
from game.ui.run import pieces
from game.ui.run.controller import RunController
from game.ui.shell.screen import Screen

_DOUBLE_CLICK_SECONDS = 0.4


class BetweenFloorsScreen(Screen):
    help_text: Sequence[tuple[str, str]] = (
        ("Doors.", "Each shows its whole floor, what lives there, and a prize that is sure to be among its rewards."),
        ("Rewards.", "Take one of three. Abilities belong to one explorer. Relics change a rule for the whole run."),
        ("Health.", "It carries over. Everyone regains a little after a floor, and all of it after a boss."),
        ("Candles.", pieces.CANDLE_RULE),
        ("Saving.", "The run saves itself after every round and every choice, and when you leave."),
    )
    help_keys = (("1 2 3", "Choose; or click"), ("Arrows Enter", "Point and choose"), ("I", "Party and relics"))

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller.app)
        self.controller, self.run = controller, controller.run
        self._opened = self.app.now, self.app.screen.controls.pointer if self.app.screens else None

    def update(self, seconds: float) -> None:
        """A choice here is final, so the second half of the double click that led here must not make one."""
        when, pointer = self._opened
        if self.app.now - when < _DOUBLE_CLICK_SECONDS and pointer and dist(pointer, self.controls.pointer) < 4:
            self.controls.held = None

    def draw_frame(self, canvas: Canvas, title: str, heading: str, line: str) -> Rect:
        """Returns the room for the choices."""
        canvas.surface.fill(theme.INK)
        run = self.run
        top, bottom = bars(canvas, title, f"Floor {run.depth + 1} of {run.floors}")
        menu = Rect(top.right - 88, top.y + 2, 88, 32)
        button(canvas, menu, "Menu", self.open_menu, key="Esc", style=theme.SMALL_STRONG)
        way = Rect(top.x, top.y, menu.x - top.x - 20, top.h)
        pieces.trail(canvas, way, run.terms.seed, run.depth, run.floors, cleared=run.phase == "reward")
        terms = f"{run.terms.label}, seed {run.terms.seed}"
        canvas.text(terms, bottom.midleft, theme.SMALL, theme.MUTED)
        party = Rect(bottom.right - theme.COLUMN, bottom.y, theme.COLUMN, bottom.h)
        button(canvas, party, "Party and relics", self.controller.show_party, key="I", icon="eye")
        room = Rect(16, theme.BAR + theme.GAP, party.x - 32, bottom.y - theme.BAR - 2 * theme.GAP - 6)
        self._draw_party(canvas, Rect(party.x, room.y, party.w, room.h))
        canvas.text(heading, (room.centerx, room.y + 22), theme.TITLE._replace(size=28), anchor="center")
        canvas.text(line, (room.centerx, room.y + 54), colour=theme.MUTED, anchor="center", width=room.w)
        self.controller.draw_failure(canvas)
        return Rect(room.x, room.y + 78, room.w, room.h - 82)

    def _draw_party(self, canvas: Canvas, column: Rect) -> None:
        run, abilities = self.run, self.run.catalog.abilities
        for slot, member in enumerate(run.party):
            card = Rect(column.x, column.y + 94 * slot, column.w, 88)
            panel(canvas, card)
            pieces.member_header(canvas, card.inflate(-16, -16), member, slot, member.hp)
            known = [abilities[key] for key in member.abilities[1:]]
            names = ", ".join(ability.name for ability in known)
            canvas.text(names, (card.x + 92, card.y + 69), theme.SMALL, theme.STONE6, width=card.w - 100)
            tip = "\n".join(f"{ability.name}: {ability.text}" for ability in known)
            declare(canvas, Control(f"explorer {slot}", card, tip=tip))
        box = Rect(column.x, column.y + 94 * len(run.party), column.w, 84)
        room = panel(canvas, box, "Candles")
        pieces.candles(canvas, room.midleft, run.candles, run.most_candles, 3)
        left = f"{run.candles} left" if run.candles else "The next fall ends the run"
        canvas.text(left, room.midright, theme.SMALL_STRONG, theme.BONE if run.candles else theme.DANGER, "midright")
        declare(canvas, Control("candles", box, tip=pieces.CANDLE_RULE))
        self._draw_relics(canvas, Rect(column.x, box.bottom + 6, column.w, column.bottom - box.bottom - 6))

    def _draw_relics(self, canvas: Canvas, rect: Rect) -> None:
        room = panel(canvas, rect, "Relics")
        if not self.run.relics:
            canvas.paragraph(
                "None yet. A relic changes a rule for the rest of the run.", room, theme.SMALL, theme.MUTED
            )
        roomy = len(self.run.relics) * 30 <= room.h
        for place, key in enumerate(self.run.relics):
            relic, (row, column) = self.run.catalog.relics[key], divmod(place, 1 if roomy else 2)
            cell = Rect(room.x + column * room.w // 2, room.y + 30 * row, room.w // (1 if roomy else 2), 30)
            pieces.icon(canvas, relic.icon, (cell.x + 14, cell.centery), 24)
            canvas.text(relic.name, (cell.x + 34, cell.centery), theme.SMALL_STRONG, width=cell.w - 36)
            declare(canvas, Control(key, cell, tip=relic.text))

    def open_menu(self) -> None:
        pause(self, self.controller.ways_out(), "How a run works")

    def may_close(self) -> bool:
        return self.controller.may_leave(self.app.quit)

    def close(self) -> None:
        self.controller.screen_closed(self)

    def crash_facts(self) -> dict[str, object]:
        return self.controller.crash_facts()
