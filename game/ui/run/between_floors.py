"""The frame round the map, the forge and the scenes: what the run holds along the top, and the party below."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import dist

from pygame import Rect

from game.content import campaign
from game.session.run.recap import points_of
from game.ui.battle.panels.cards import health_bar, portrait
from game.ui.battle.pause import pause
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.widgets import bars, button, declare
from game.ui.run import pieces
from game.ui.run.controller import RunController
from game.ui.shell.screen import Screen

_DOUBLE_CLICK_SECONDS = 0.4
_MEMBER_WIDTH = 166


class BetweenFloorsScreen(Screen):
    help_text: Sequence[tuple[str, str]] = (
        ("The map.", "Go right, one stop at a time, to the boss. Point at any stop to see what is there."),
        ("Embers.", "The ruin's kills pay them, and the forge takes them. A party that buys nothing will not last."),
        ("Builds.", "Four relics of one build wake its crown, a fifth and stronger one, for nothing."),
        ("Dares.", "Each floor has one. It pays if you manage it, and costs nothing if you do not."),
        (
            "Health.",
            "Wounds carry over, the shrine's too, and mend slowly. The forge, a Candle or a boss's end mends them.",
        ),
        ("Candles.", pieces.CANDLE_RULE),
        ("Alarm.", pieces.ALARM_RULE),
        ("Saving.", "The run saves itself after every round and every choice, and when you leave."),
    )
    help_keys: Sequence[tuple[str, str]] = (
        ("1 2 3", "Choose; or click"),
        ("Arrows Enter", "Point and choose"),
        ("I", "Party and relics"),
    )

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller.app)
        self.controller, self.run = controller, controller.run
        self.act = campaign.ACTS[self.run.act]
        self.tune = self.act.scenery
        self._score = sum(points_of(self.run).values())
        self.hold_off()

    def hold_off(self) -> None:
        """A choice here is final, so the second half of the double click that led here must not make one."""
        self._opened = self.app.now, self.app.screen.controls.pointer if self.app.screens else None

    def update(self, seconds: float) -> None:
        when, pointer = self._opened
        if self.app.now - when < _DOUBLE_CLICK_SECONDS and pointer and dist(pointer, self.controls.pointer) < 4:
            self.controls.held = None

    @staticmethod
    def room_on(canvas: Canvas) -> Rect:
        return Rect(0, theme.BAR, canvas.rect.w, canvas.rect.h - 2 * theme.BAR)

    def draw_frame(self, canvas: Canvas, title: str) -> Rect:
        """Returns the place for the screen's main button."""
        run = self.run
        top, bottom = bars(canvas, title, f"Act {run.act + 1}, {run.terms.label.lower()}", 240)
        menu, party = Rect(top.right - 88, top.y + 2, 88, 32), Rect(top.right - 180, top.y + 2, 88, 32)
        button(canvas, party, "Party", self.controller.show_party, key="I", style=theme.SMALL_STRONG, name="party")
        button(canvas, menu, "Menu", self.open_menu, key="Esc", style=theme.SMALL_STRONG, name="menu")
        self._draw_holdings(canvas, Rect(party.x - 480, top.y, 460, top.h))
        for slot in range(len(run.party)):
            self._draw_member(canvas, Rect(bottom.x + _MEMBER_WIDTH * slot, bottom.y, _MEMBER_WIDTH, bottom.h), slot)
        main = Rect(bottom.right - theme.COLUMN, bottom.y, theme.COLUMN, bottom.h)
        left = self._draw_shrine(canvas, Rect(bottom.x + _MEMBER_WIDTH * len(run.party), bottom.y, 78, bottom.h))
        self._draw_relics(canvas, Rect(left, bottom.y, main.x - left - 8, bottom.h))
        self.controller.draw_failure(canvas)
        return main

    def _draw_holdings(self, canvas: Canvas, room: Rect) -> None:
        run, y = self.run, room.centery
        canvas.sprite("ember", (room.x + 10, y), 3)
        end = canvas.text(str(run.embers), (room.x + 28, y), theme.NUMBER._replace(size=26), theme.AMBER).right
        canvas.text("embers", (end + 6, y + 2), theme.SMALL, theme.MUTED)
        lit = pieces.candles(canvas, (room.x + 160, y), run.candles, min(8, run.most_candles))
        declare(canvas, Control("candles", lit, tip=f"{run.candles} Candles. {pieces.CANDLE_RULE}"))
        if run.alarm:
            name, colour = ("Alarm", theme.DANGER) if run.alarm > 0 else ("Lull", theme.GREEN)
            bell = canvas.sprite("bell", (lit.right + 26, y), 2)
            level = canvas.text(f"{name} {abs(run.alarm)}", (bell.right + 4, y), theme.SMALL_STRONG, colour)
            declare(canvas, Control("alarm", bell.union(level), tip=pieces.ALARM_RULE))
        start = canvas.text(f"{self._score:,}", room.midright, theme.NUMBER, anchor="midright").left
        canvas.text("Score", (start - 8, y + 1), theme.LABEL, theme.MUTED, "midright")

    def _draw_member(self, canvas: Canvas, cell: Rect, slot: int) -> None:
        member = self.run.party[slot]
        portrait(canvas, Rect(cell.topleft, (38, 38)), member.kind, slot)
        canvas.text(member.name, (cell.x + 44, cell.y + 10), theme.SMALL_STRONG, theme.SLOTS[slot].main, width=80)
        colour = theme.DANGER if 2 * member.hp <= member.max_hp else theme.BONE
        canvas.text(f"{member.hp}/{member.max_hp}", (cell.right - 12, cell.y + 10), theme.SMALL, colour, "midright")
        health_bar(canvas, Rect(cell.x + 44, cell.y + 22, cell.w - 56, 13), member.hp, 0, member.max_hp)
        known = [self.run.catalog.abilities[key] for key in member.abilities[1:]]
        tip = "\n".join(f"{ability.name}: {ability.text}" for ability in known)
        declare(canvas, Control(f"explorer {slot}", cell, tip=tip))

    def _draw_shrine(self, canvas: Canvas, cell: Rect) -> int:
        """Returns its right edge."""
        most = self.run.catalog.kinds["shrine"].hp
        health = max(1, most - self.run.shrine_wounds)
        canvas.sprite("shrine", (cell.x + 16, cell.centery))
        colour = theme.DANGER if 2 * health <= most else theme.BONE
        canvas.text(f"{health}/{most}", (cell.x + 38, cell.centery), theme.STRONG, colour)
        tip = "The next shrine starts with this health. Its wounds carry over and mend as the party's do."
        declare(canvas, Control("shrine", cell, tip=tip))
        return cell.right

    def _draw_relics(self, canvas: Canvas, room: Rect) -> None:
        relics = self.run.catalog.with_crowns(self.run.relics)
        if not relics:
            canvas.text("No relics yet", (room.x + 8, room.centery), theme.SMALL, theme.STONE4)
        pitch = min(40, room.w // max(1, len(relics)))
        for place, key in enumerate(relics):
            relic, cell = self.run.catalog.relics[key], Rect(room.x + pitch * place, room.y, pitch - 2, room.h)
            canvas.box(cell, theme.INK, theme.AMBER if relic.wakes_at else theme.STONE2)
            pieces.icon(canvas, relic.icon, cell.center)
            declare(canvas, Control(f"relic {key}", cell, tip=f"{relic.name}: {relic.text}"))

    @contextmanager
    def gaining(self) -> Iterator[None]:
        """Round a choice, to hail any crown that it wakes."""
        before = self.run.catalog.with_crowns(self.run.relics)
        yield
        known = self.run.catalog
        for crown in (known.relics[key] for key in known.with_crowns(self.run.relics) if key not in before):
            if crown.wakes_at:
                self.app.speaker.play("victory")
                self.app.notify(f"{crown.name} wakes! {crown.text}")

    def open_menu(self) -> None:
        pause(self, self.controller.ways_out(), "How a run works")

    def may_close(self) -> bool:
        return self.controller.may_leave(self.app.quit)

    def close(self) -> None:
        self.controller.screen_closed(self)

    def crash_facts(self) -> dict[str, object]:
        return self.controller.crash_facts()
