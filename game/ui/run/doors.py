"""The choice of doors, each with its map, its creatures and its prize."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content import campaign
from game.content.assets import catalog
from game.content.level import Level, kinds_on, legend_of
from game.rules.catalog import Catalog
from game.session.run.model import Door
from game.session.run.recap import place
from game.ui.battle.thumbnail import level_picture
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control
from game.ui.kit.widgets import columns, declare, keycap
from game.ui.run import pieces
from game.ui.run.between_floors import BetweenFloorsScreen
from game.ui.run.controller import RunController

_DETAILS = 236  # the height of a door's words


def creatures_in(level: Level, known: Catalog) -> list[str]:
    """On the map or in its waves, bosses first."""
    kinds, present = known.kinds, kinds_on(level, known)
    present.update(key for wave in level.waves for key in wave.creatures)
    return sorted((key for key in kinds if key in present and kinds[key].is_creature), key=lambda k: not kinds[k].boss)


class DoorsScreen(BetweenFloorsScreen):
    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        self.controls.focus = "door 1"

    def enter(self, door: int) -> None:
        self.controller.active.enter(door)
        self.app.speaker.play("stone")
        self.controller.go_on()

    def draw(self, canvas: Canvas) -> None:
        depth, act, doors = self.run.depth, campaign.act_of(self.run.depth), self.run.doors
        heading, line = "Choose a door", f"Act {campaign.ACTS.index(act) + 1}. {act.about}"
        if campaign.is_boss(depth):
            heading, line = (
                f"T{str(place(self.run.terms.seed, depth))[1:]}",
                self.run.catalog.kinds[creatures_in(doors[0].level, self.run.catalog)[0]].text,
            )
        room = self.draw_frame(canvas, act.name, heading, line)
        cards = columns(room, 2, 16) if len(doors) > 1 else [room.inflate(min(0, 560 - room.w), 0)]
        for number, (door, card) in enumerate(zip(doors, cards, strict=True)):
            self._draw_door(canvas, card, door, number)

    def _draw_door(self, canvas: Canvas, card: Rect, door: Door, number: int) -> None:
        key, objective = str(number + 1), self.run.catalog.objectives[door.level.objective]
        enter = partial(self.enter, number)
        lit = declare(canvas, Control(f"door {key}", card, enter, key))
        canvas.box(card, theme.STONE1, theme.STONE5 if lit else theme.STONE2)
        picture = canvas.pixels(Rect(card.x + 4, card.y + 4, card.w - 8, card.h - _DETAILS - 4))
        canvas.surface.blit(level_picture(self._pictured(door.level), picture.size), picture)
        room = Rect(card.x + 14, card.bottom - _DETAILS + 6, card.w - 28, _DETAILS - 14)
        pieces.icon(canvas, objective.icon, (room.x + 16, room.y + 20), 32)
        canvas.text(objective.name, (room.x + 44, room.y + 13), theme.HEADING, width=room.w - 140)
        cap = keycap(canvas, key, (room.right, room.y + 13), theme.BONE)
        canvas.text("Go in", (cap.left - 6, cap.centery), theme.LABEL, theme.AMBER if lit else theme.MUTED, "midright")
        canvas.paragraph(objective.text, Rect(room.x + 44, room.y + 26, room.w - 44, 36), theme.SMALL, theme.STONE6)
        _draw_creatures(canvas, Rect(room.x, room.y + 70, room.w, 58), door.level, self.run.catalog, key, enter)
        self._draw_prize(canvas, Rect(room.x, room.y + 136, room.w, room.h - 136), door)

    def _pictured(self, level: Level) -> Level:
        """With this party, and without any kind that only the run's older tables have."""
        legend = legend_of(level, self.run.catalog)
        gone = [glyph for glyph, key in legend.items() if key not in catalog().kinds]
        drawn = level.map.translate(dict.fromkeys(map(ord, gone), "."))
        kept = {glyph: key for glyph, key in legend.items() if glyph in drawn}
        return replace(level, map=drawn, legend=kept, party=tuple(member.kind for member in self.run.party))

    def _draw_prize(self, canvas: Canvas, rect: Rect, door: Door) -> None:
        canvas.fill(Rect(rect.x, rect.y, rect.w, 2), theme.STONE2)
        canvas.text("Prize", (rect.x, rect.y + 15), theme.LABEL, theme.MUTED)
        words = Rect(rect.x, rect.y + 27, rect.w, rect.h - 27)
        if door.prize:
            sprite, name, text, sort = pieces.described(door.prize, self.run)
            pieces.entry(canvas, words, sprite, name, text, door.prize.explorer or 0, sort)
        else:
            pieces.entry(canvas, words, "stairs", "The way out", "This is the last floor. Get out, and the run is won.")


def _draw_creatures(canvas: Canvas, rect: Rect, level: Level, known: Catalog, door: str, enter: Action) -> None:
    creatures = creatures_in(level, known)
    for key, cell in zip(creatures, columns(rect, max(4, len(creatures)), 4), strict=False):
        kind = known.kinds[key]
        canvas.box(cell, theme.INK)
        canvas.sprite(key, (cell.centerx, cell.y + 21), 1.6 if kind.boss else 2)
        canvas.text(kind.name, (cell.centerx, cell.bottom - 11), theme.SMALL, anchor="center", width=cell.w - 4)
        tip = f"{kind.side.capitalize()}. Health {kind.hp}, speed {kind.speed}, bite {kind.bite}.\n{kind.text}"
        if cell.collidepoint(canvas.controls.pointer):  # part of the door to a click, and no stop for the arrow keys
            declare(canvas, Control(f"{key} behind door {door}", cell, enter, tip=tip))
