"""The objective, the clock and the embers, along the top."""

from pygame import Rect

from game.rules.embers import CHAIN, NERVE, WOUND_PRICE
from game.rules.state import State
from game.ui.battle import words
from game.ui.battle.board.fanfare import Fanfare
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.theme import BONE, DANGER, INK, MUTED, WHITE
from game.ui.kit.widgets import declare

_ROUNDS_SHOWN, _PITCH = 8, 27


def draw_status(canvas: Canvas, room: Rect, outlook: Outlook) -> None:
    """The objective, with what End Turn will add to it, and the clock, against the right of `room`."""
    state = outlook.state
    left = _draw_clock(canvas, room, state) - 14
    objective, (done, total, unit) = words.task(state), state.objective.rule.tally(state)
    tally = f"{done:,} {unit}" if total is None else f"{done}/{total}"
    if state.objective.guards and (gain := outlook.forecast.after.progress - state.progress) > 0:
        tally += f" +{gain}"
    tally = "" if state.objective.guards and total is None else tally  # a shrine's health is on its card
    count = canvas.text(tally, (left, room.centery), theme.STRONG, theme.AMBER, "midright")
    name = canvas.text(
        objective.name,
        (count.left - 6, room.centery),
        theme.STRONG,
        anchor="midright",
        width=max(60, count.left - room.x - 6),
    )
    declare(canvas, Control("objective", name.union(count), tip=objective.text))


def draw_embers(canvas: Canvas, room: Rect, state: State, banked: int | None, fanfare: Fanfare) -> int:
    """Against the right of `room`; returns the left edge."""
    rect = Rect(room.right - (120 if banked is None else 132), room.y, 120 if banked is None else 132, room.h)
    tip = (
        f"Embers from this floor. A creature that the ruin kills pays 1, and {CHAIN} in a round pay double. "
        f"One that dies beside an explorer pays {NERVE} more, for nerve. "
        f"Weapons pay nothing, and each wound to a shrine costs {WOUND_PRICE}."
    )
    declare(canvas, Control("embers", rect, tip=tip if banked is None else f"{tip} You came with {banked} more."))
    fanfare.counter.update(rect.x + 12, rect.centery)
    canvas.sprite("ember", (rect.x + 12, rect.centery), 3 if fanfare.pulse else 2)
    colour, embers = (
        WHITE if fanfare.pulse > 0.5 else theme.EMBER,
        words.signed(state.embers - fanfare.unpaid).lstrip("+"),
    )
    end = canvas.text(embers, (rect.x + 26, rect.centery), theme.NUMBER._replace(size=22), colour).right
    canvas.text("embers" if banked is None else f"+ {banked} saved", (end + 6, rect.centery + 2), theme.SMALL, MUTED)
    return rect.x


def _draw_clock(canvas: Canvas, room: Rect, state: State) -> int:
    """Returns its left edge."""
    last, flood, now = state.setup.last_round, state.setup.flood_round, state.round
    is_held = state.objective.rule.is_held
    first = max(1, min(now - 2, last - _ROUNDS_SHOWN + 1)) if last else now
    numbers = [*range(first, min(last or now, first + _ROUNDS_SHOWN - 1)), last or now]  # the end is always in sight
    is_cut = numbers[-1] - first >= _ROUNDS_SHOWN
    left = room.right - _PITCH * len(numbers)
    for place, number in enumerate(numbers):
        cell = Rect(left + _PITCH * place, room.centery - 12, _PITCH - 2, 24)
        if number == now:
            canvas.box(cell.inflate(2, 8), DANGER if now == last and not is_held else BONE, WHITE)
            canvas.text(str(number), cell.center, theme.NUMBER if now < 100 else theme.KEYCAP, INK, "center")
        elif is_cut and number == numbers[-2]:  # or the skull would read as the very next round
            canvas.text("…", cell.center, theme.STRONG, MUTED, "center")
        elif number == last and is_held:
            canvas.box(cell, theme.GREEN_DARK, theme.GREEN)
            canvas.text(str(number), cell.center, theme.SMALL_STRONG, WHITE, "center")
        elif number == last:
            canvas.box(cell, theme.DANGER_DARK)
            canvas.sprite("skull" if state.objective.rule.buries else "hourglass", cell.center)
        else:
            canvas.box(cell, INK)
            if flood and number >= flood:
                depth = min(cell.h, 4 + 3 * (number - flood))
                canvas.fill(Rect(cell.x, cell.bottom - depth, cell.w, depth), theme.WATER_DEEP)
            canvas.text(str(number), cell.center, theme.SMALL_STRONG, BONE if number > now else theme.STONE4, "center")
    heading = f"{numbers[-1] - now + 1} to go" if is_cut else "Round"
    label = canvas.text(heading, (left - 8, room.centery), theme.LABEL, MUTED, "midright")
    facts = [f"Water spreads from the entrance from round {flood}." if flood else ""]
    ending = "The floor collapses when" if state.objective.rule.buries else "The floor is lost, unless it is done, when"
    ending = "You win if the shrine still stands after" if is_held else ending
    facts.append(f"{ending} round {last} ends." if last else "There is no time limit.")
    declare(canvas, Control("clock", Rect(left, room.y, room.right - left, room.h), tip=" ".join(facts).strip()))
    return label.left
