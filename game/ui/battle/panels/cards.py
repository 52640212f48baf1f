"""One card for each explorer: health now and after the forecast, what is left of their turn, and who is after them."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.rules.commands import spent
from game.rules.components import Guard
from game.rules.lights import beacons
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.sprites import GRIDS, Look
from game.ui.kit.theme import BONE, DANGER, INK, MUTED, SLOTS, STONE1, STONE2, STONE4, Colour
from game.ui.kit.widgets import declare

HEIGHT, GAP = 88, 6


def portrait(canvas: Canvas, rect: Rect, name: str, slot: int | None = None, look: Look = "plain") -> None:
    fill, border = (STONE2, theme.STONE3) if slot is None else (SLOTS[slot].floor_ramp[2], SLOTS[slot].dark)
    canvas.box(rect, fill if look == "plain" else INK, border if look == "plain" else STONE2)
    canvas.sprite(
        name, rect.center, max(1, (rect.w - 4) // max(17, len(GRIDS[name][0]) + 1)), slot=slot or 0, look=look
    )


def health_bar(canvas: Canvas, rect: Rect, health: int, threatened: int, most: int) -> None:
    pitch = min(18, rect.w // most)
    canvas.fill(Rect(rect.x, rect.y, pitch * most + 2, rect.h), INK)
    for point in range(most):
        cell = Rect(rect.x + 2 + pitch * point, rect.y + 2, pitch - 2, rect.h - 4)
        if point >= health:
            canvas.box(cell, INK, theme.STONE3, 1)
        elif point >= health - threatened:  # hatched as well as red
            canvas.fill(cell, theme.DANGER_DARK)
            with canvas.clipped(cell):
                for x in range(cell.left - cell.h, cell.right, 7):
                    canvas.line([(x, cell.bottom), (x + cell.h, cell.top)], DANGER, 3)
        else:
            canvas.fill(cell, BONE)
            canvas.fill(Rect(cell.x, cell.bottom - 4, cell.w, 4), theme.BONE_MID)


def draw_cards(canvas: Canvas, column: Rect, outlook: Outlook, selected: int, select: Callable[[int], None]) -> int:
    """Returns the y below them."""
    state = outlook.state
    for explorer, member in enumerate(state.setup.party):
        rect = Rect(column.left, column.top + explorer * (HEIGHT + GAP), column.w, HEIGHT)
        present, colour = explorer in state.explorers(), SLOTS[explorer].main
        lit = declare(canvas, Control(f"explorer {explorer}", rect, partial(select, explorer) if present else None))
        chosen = present and explorer == selected
        canvas.box(rect, STONE2 if chosen else STONE1, colour if chosen else STONE4 if lit else STONE2)
        alive = present or explorer in state.escaped
        portrait(canvas, Rect(rect.x + 8, rect.y + 8, 72, 72), member.kind, explorer, "plain" if alive else "dim")
        canvas.glyph(explorer, (rect.x + 99, rect.y + 21))
        canvas.text(member.name, (rect.x + 112, rect.y + 21), theme.HEADING, colour if alive else STONE4, width=122)
        if present:
            _draw_details(canvas, rect, outlook, explorer)
        else:
            canvas.text(
                "Got out" if alive else "Fallen", (rect.x + 92, rect.y + 54), theme.STRONG, BONE if alive else DANGER
            )
    return column.top + len(state.setup.party) * (HEIGHT + GAP)


def _draw_details(canvas: Canvas, rect: Rect, outlook: Outlook, explorer: int) -> None:
    state, right = outlook.state, rect.right - 10
    health, most, threatened = state.entities.hp[explorer], state.max_hp(explorer), outlook.damage[explorer]
    word = canvas.text("chasing", (right, rect.y + 21), theme.SMALL, MUTED, "midright")
    chasing = f"{outlook.chasing(explorer):,}"
    canvas.text(chasing, (word.left - 5, rect.y + 21), theme.SMALL_STRONG, anchor="midright")
    health_bar(canvas, Rect(rect.x + 91, rect.y + 37, 150, 16), health, threatened, most)
    total = canvas.text(f"{health}/{most}", (right, rect.y + 45), theme.STRONG, anchor="midright")
    if threatened:
        canvas.text(f"−{threatened}", (total.left - 8, rect.y + 45), theme.STRONG, DANGER, "midright")
    used = spent(state, explorer)
    for x, icon, label, gone in (92, "boot", "Move", used.move), (164, "fang", "Act", used.action):
        canvas.sprite(icon, (rect.x + x + 7, rect.y + 69), look="dim" if gone else "plain")
        place = canvas.text(label, (rect.x + x + 20, rect.y + 69), theme.SMALL_STRONG, STONE4 if gone else BONE)
        if gone:
            canvas.fill(Rect(place.left, place.centery, place.w, 2), STONE4)
    if status := _status(outlook, explorer):
        canvas.text(status[0], (right, rect.y + 69), theme.SMALL_STRONG, status[1], "midright", width=104)


def _status(outlook: Outlook, explorer: int) -> tuple[str, Colour] | None:
    if explorer in outlook.deaths:
        return "Will fall", DANGER
    if explorer in outlook.planned.escaped:
        return "Gets out", BONE
    offset = beacons(outlook.planned, explorer)[0].offset
    guard = outlook.planned.entities.get(explorer, Guard)
    parts = ["Loud" if offset < 0 else "Quiet" if offset else "", f"block {guard.amount}" if guard else ""]
    return (", ".join(filter(None, parts)).capitalize(), SLOTS[explorer].main) if any(parts) else None
