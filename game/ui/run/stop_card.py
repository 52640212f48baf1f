"""What the map says about one stop: its floor, its creatures, its dare and its prize."""

import re
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.content import campaign, story
from game.content.campaign import Stop
from game.content.level import Level, kinds_on
from game.rules.catalog import Catalog
from game.session.run.model import Run
from game.session.run.visit import Floor
from game.ui.battle.thumbnail import level_picture
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.sprites import GRIDS
from game.ui.kit.widgets import columns, declare
from game.ui.run import deal_words, pieces

_PICTURE = 204
_FIRE = theme.PALETTE["e"]


class Look(NamedTuple):
    label: str
    icon: str
    colour: theme.Colour
    sort: str


def look_of(run: Run, stop: Stop) -> Look:
    if stop.kind == "forge":
        return Look("Forge", "anvil", _FIRE, "A place to spend")
    if stop.kind == "scene":
        return Look("Scene", "riddle", theme.FOAM, "No fight, and a choice")
    if stop.kind == "boss":
        giant = f"giant_{stop.subject}"
        return Look(
            run.catalog.kinds[stop.subject].name, giant if giant in GRIDS else stop.subject, theme.DANGER, "Boss"
        )
    icon = run.catalog.objectives[campaign.level_at(stop, run.terms.difficulty).objective].icon
    if stop.kind == "hard":
        return Look("Hard", "skull", theme.DANGER, "Hard floor: longer columns")
    if stop.kind == "crossing":
        return Look(stop.subject.capitalize(), icon, theme.AQUA, "Crossing")
    return Look(stop.subject.capitalize(), icon, theme.PALETTE["Q"], "Held floor")


def creatures_in(level: Level, known: Catalog) -> list[str]:
    """On the map or in its waves, bosses first."""
    kinds, present = known.kinds, kinds_on(level, known)
    present.update(key for wave in level.waves for key in wave.creatures)
    return sorted((key for key in kinds if key in present and kinds[key].is_creature), key=lambda k: not kinds[k].boss)


def draw_stop_card(canvas: Canvas, card: Rect, run: Run, stop: Stop) -> None:
    look = look_of(run, stop)
    canvas.box(card, theme.STONE1, theme.mix(look.colour, theme.INK, 0.45))
    picture = Rect(card.x + 4, card.y + 4, card.w - 8, _PICTURE)
    room = Rect(card.x + 12, picture.bottom + 26, card.w - 24, card.bottom - picture.bottom - 34)
    canvas.text(look.sort, (room.x, room.y - 12), theme.LABEL, look.colour, width=room.w)
    if stop.kind in campaign.FIGHTS:
        floor = run.floor_at(stop)
        level = replace(floor.level, party=tuple(member.kind for member in run.party))
        canvas.surface.blit(level_picture(level, canvas.pixels(picture).size), canvas.pixels(picture))
        _draw_floor(canvas, room, run, floor)
        return
    scene = story.scenes().get(stop.subject)
    pieces.alcove(canvas, picture, look.colour)
    pieces.icon(canvas, scene.sprite if scene else look.icon, picture.center, 96)
    canvas.text(scene.title if scene else "The Forge", (room.x, room.y + 12), theme.HEADING, width=room.w)
    if scene:
        text = re.split(r"(?<=\.)\s", scene.text)[0]
    else:
        text = (
            f"Relics from {run.smith.relic_price('common')} embers, new abilities and upgrades. It also mends "
            f"wounds, and sells a Candle.\nYou have {run.embers} embers."
        )
    canvas.paragraph(text, Rect(room.x, room.y + 32, room.w, room.h - 32), colour=theme.STONE6)


def _draw_floor(canvas: Canvas, room: Rect, run: Run, floor: Floor) -> None:
    known, level = run.catalog, floor.level
    objective = known.objectives[level.objective]
    canvas.text(objective.name, (room.x, room.y + 10), theme.HEADING, width=room.w)
    text = f"{objective.text} {level.about}" if floor.kind in ("held", "crossing") else objective.text
    top = canvas.paragraph(
        text, Rect(room.x, room.y + 24, room.w, 92 if floor.prize else 150), theme.SMALL, theme.STONE6
    )
    creatures, arrivals = creatures_in(level, known)[:7], [key for wave in level.waves for key in wave.creatures]
    for key, cell in zip(
        creatures, columns(Rect(room.x, top + 6, room.w, 52), max(5, len(creatures)), 3), strict=False
    ):
        kind = known.kinds[key]
        canvas.box(cell, theme.INK)
        pieces.icon(canvas, key, (cell.centerx, cell.y + 19), 32)
        if count := arrivals.count(key):
            canvas.text(f"×{count}", (cell.centerx, cell.bottom - 9), theme.KEYCAP, anchor="center")
        tip = f"{kind.name}. Health {kind.hp}, speed {kind.speed}, bite {kind.bite}.\n{kind.text}"
        declare(canvas, Control(f"creature {key}", cell, tip=tip))
    top += 66
    if dare := floor.dare:
        box = Rect(room.x - 4, top, room.w + 8, 50)
        canvas.box(box, theme.INK, theme.SLOTS[0].dark)
        pieces.entry(canvas, box.inflate(-12, -12), "dare", f"Dare: {dare.name}", f"{dare.text}.")
        pieces.price(canvas, f"+{dare.pay}", (box.right - 10, box.y + 17))
        top = box.bottom + 6
    if floor.prize:
        prize, box = deal_words.described(floor.prize, run), Rect(room.x - 4, top, room.w + 8, room.bottom - top)
        box.height = min(box.h, 38 + canvas.paragraph_height(prize.text, box.w - 52, theme.SMALL))
        canvas.box(box, theme.INK, theme.VIOLET)
        pieces.entry(canvas, box.inflate(-12, -12), prize.icon, f"Prize: {prize.name}", prize.text)
