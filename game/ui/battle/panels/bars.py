"""The objective and the clock along the top, and the abilities and End Turn along the bottom."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.rules.commands import abilities_on_offer, rounds_to_wait, why_not
from game.rules.state import State
from game.ui.battle import words
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control
from game.ui.kit.theme import BONE, DANGER, INK, MUTED, WHITE
from game.ui.kit.widgets import button, declare

_ROUNDS_SHOWN, _PITCH = 12, 27


def draw_status(canvas: Canvas, room: Rect, state: State) -> None:
    """The objective and the clock, against the right of `room`."""
    left = _draw_clock(canvas, room, state) - 24
    objective, (done, total, unit) = words.task(state), state.objective.rule.tally(state)
    tally = f"{done:,} {unit}" if total is None else f"{done}/{total}"
    count = canvas.text(tally, (left, room.centery), theme.STRONG, theme.AMBER, "midright")
    name = canvas.text(objective.name, (count.left - 8, room.centery), theme.STRONG, anchor="midright")
    icon = canvas.sprite(objective.icon, (name.left - 6, room.centery), anchor="midright")
    declare(canvas, Control("objective", icon.union(count), tip=objective.text))


def _draw_clock(canvas: Canvas, room: Rect, state: State) -> int:
    """Returns its left edge."""
    last, flood, now = state.setup.last_round, state.setup.flood_round, state.round
    first = max(1, min(now - 2, last - _ROUNDS_SHOWN + 1)) if last else now
    numbers = [*range(first, min(last or now, first + _ROUNDS_SHOWN - 1)), last or now]  # the end is always in sight
    is_cut = numbers[-1] - first >= _ROUNDS_SHOWN
    left = room.right - _PITCH * len(numbers)
    for place, number in enumerate(numbers):
        cell = Rect(left + _PITCH * place, room.centery - 12, _PITCH - 2, 24)
        if number == now:
            canvas.box(cell.inflate(2, 8), DANGER if now == last else BONE, WHITE)
            canvas.text(str(number), cell.center, theme.NUMBER if now < 100 else theme.KEYCAP, INK, "center")
        elif is_cut and number == numbers[-2]:  # or the skull would read as the very next round
            canvas.text("…", cell.center, theme.STRONG, MUTED, "center")
        elif number == last:
            canvas.box(cell, theme.DANGER_DARK)
            canvas.sprite("skull", cell.center)
        else:
            canvas.box(cell, INK)
            if flood and number >= flood:
                depth = min(cell.h, 4 + 3 * (number - flood))
                canvas.fill(Rect(cell.x, cell.bottom - depth, cell.w, depth), theme.WATER_DEEP)
            canvas.text(str(number), cell.center, theme.SMALL_STRONG, BONE if number > now else theme.STONE4, "center")
    heading = f"{numbers[-1] - now + 1} to go" if is_cut else "Round"
    label = canvas.text(heading, (left - 8, room.centery), theme.LABEL, MUTED, "midright")
    facts = [f"Water spreads from the entrance from round {flood}." if flood else ""]
    facts.append(f"The floor collapses when round {last} ends." if last else "There is no time limit.")
    declare(canvas, Control("clock", Rect(left, room.y, room.right - left, room.h), tip=" ".join(facts).strip()))
    return label.left


def draw_abilities(canvas: Canvas, room: Rect, state: State, orders: Orders, pick: Callable[[str], None]) -> None:
    explorer = orders.explorer
    for place, key in enumerate(abilities_on_offer(state, explorer) if explorer in state.explorers() else ()):
        ability, wait = state.catalog.abilities[key], rounds_to_wait(state, explorer, key)
        recharge = f"\nReady again {ability.cooldown} rounds after use." if ability.cooldown > 1 else ""
        button(
            canvas,
            Rect(room.x + 158 * place, room.y, 152, room.h),
            f"{ability.name} in {wait}" if wait else ability.name,
            None if why_not(state, explorer, key) else partial(pick, key),
            key=None if wait else str(place + 1),
            icon=ability.icon,
            slot=explorer,
            selected=orders.armed == key,
            tip=ability.text + recharge,
            name=key,
        )


def draw_end_turn(canvas: Canvas, rect: Rect, outlook: Outlook, end_turn: Action) -> None:
    """The one bright button, with what it will cost and what it will kill."""
    tip = "Creatures move and bite exactly as shown. The heart is the health that you lose; the skull counts kills."
    lit = declare(canvas, Control("end turn", rect, end_turn, "Space", tip, label="End Turn"))
    canvas.box(rect, WHITE if lit else BONE, WHITE)
    canvas.fill(Rect(rect.x + 2, rect.bottom - 4, rect.w - 4, 4), theme.BONE_MID)
    title = canvas.text("End Turn", (rect.x + 14, rect.centery - 1), theme.TITLE, INK)
    canvas.text(canvas.controls.key_label("Space"), (title.right + 10, rect.centery), theme.KEYCAP, theme.BONE_DARK)
    sums = Rect(rect.right - 130, rect.y + 4, 124, rect.h - 10)
    canvas.box(sums, INK)
    lost = sum(outlook.damage[explorer] for explorer in outlook.state.party)
    canvas.sprite("heart", (sums.x + 15, sums.centery))
    canvas.text(f"−{lost}" if lost else "0", (sums.x + 27, sums.centery), theme.NUMBER, DANGER if lost else MUTED)
    canvas.sprite("skull", (sums.x + 77, sums.centery))
    style = theme.NUMBER if outlook.kills < 100 else theme.KEYCAP
    canvas.text(str(outlook.kills), (sums.x + 92, sums.centery), style, WHITE if outlook.kills else MUTED)
