"""The objective, the clock and the embers along the top, and the abilities, Stoke and End Turn along the bottom."""

from collections.abc import Callable
from functools import partial
from math import sin

from pygame import Rect

from game.rules.commands import abilities_on_offer, rounds_to_wait, why_not
from game.rules.embers import CHAIN, WOUND_PRICE
from game.rules.state import State
from game.ui.battle import words
from game.ui.battle.board.fanfare import Fanfare
from game.ui.battle.flare import FLARE_KEY, STOKE_KEY, flare_key, flare_offset, flarer, stoke_key
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control
from game.ui.kit.theme import BONE, DANGER, INK, MUTED, WHITE
from game.ui.kit.widgets import button, columns, declare, keycap

_ROUNDS_SHOWN, _PITCH = 8, 27
_FLARE_WIDTH, _WIDEST, _NARROWEST_WITH_ICON = 176, 150, 128


def draw_status(canvas: Canvas, room: Rect, state: State) -> None:
    """The objective and the clock, against the right of `room`."""
    left = _draw_clock(canvas, room, state) - 14
    objective, (done, total, unit) = words.task(state), state.objective.rule.tally(state)
    tally = f"{done:,} {unit}" if total is None else f"{done}/{total}"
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
    rect = Rect(room.right - (108 if banked is None else 132), room.y, 108 if banked is None else 132, room.h)
    tip = (
        f"Embers from this floor. A creature that the ruin kills pays 1, and {CHAIN} in a round pay double. "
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
    ending = "You win if you hold out until" if is_held else ending
    facts.append(f"{ending} round {last} ends." if last else "There is no time limit.")
    declare(canvas, Control("clock", Rect(left, room.y, room.right - left, room.h), tip=" ".join(facts).strip()))
    return label.left


def draw_abilities(canvas: Canvas, room: Rect, state: State, orders: Orders, pick: Callable[[str], None]) -> None:
    """Flare keeps its place at the right of `room`, whoever is chosen."""
    explorer = orders.explorer
    flare, offered = (
        flare_key(state, explorer),
        abilities_on_offer(state, explorer) if explorer in state.explorers() else [],
    )
    keys = [key for key in offered if key not in (flare, stoke_key(state, explorer))]
    pitch = min(_WIDEST + 6, (room.w - _FLARE_WIDTH) // max(1, len(keys)))
    for place, key in enumerate(keys):
        ability, wait = state.catalog.abilities[key], rounds_to_wait(state, explorer, key)
        recharge = f"\nReady again {ability.cooldown} rounds after use." if ability.cooldown > 1 else ""
        button(
            canvas,
            Rect(room.x + pitch * place, room.y, pitch - 6, room.h),
            f"{ability.name} in {wait}" if wait else ability.name,
            None if why_not(state, explorer, key) else partial(pick, key),
            key=None if wait else str(place + 1),
            icon=ability.icon if pitch >= _NARROWEST_WITH_ICON else None,
            slot=explorer,
            selected=orders.armed == key,
            tip=ability.text + recharge,
            name=key,
            style=theme.STRONG if pitch > 140 else theme.SMALL_STRONG,
        )
    if flare:
        _draw_flare(canvas, Rect(room.right - _FLARE_WIDTH, room.y, _FLARE_WIDTH, room.h), state, explorer, flare, pick)


def _draw_flare(canvas: Canvas, rect: Rect, state: State, explorer: int, key: str, pick: Callable[[str], None]) -> None:
    """It glows until it is used, and then takes the colour of whoever has it."""
    ability, holder = state.catalog.abilities[key], flarer(state)
    action = partial(pick, key) if holder is not None or not why_not(state, explorer, key) else None
    lit = declare(canvas, Control(key, rect, action, FLARE_KEY, label=ability.name))
    if holder is None:
        title, note = ability.name, f"unused: {-flare_offset(state, key)} steps nearer" if action else "used"
        glow = theme.mix(theme.EMBER, WHITE, 0.3 + 0.3 * sin(canvas.now * 4)) if action else theme.STONE2
        canvas.box(rect, theme.mix(INK, theme.EMBER, 0.4 if lit else 0.25) if action else INK, glow)
    else:
        colour = theme.SLOTS[holder].main
        title = words.name_of(state, holder)
        note = "flaring: take it back" if holder == explorer else f"give to {words.name_of(state, explorer)}"
        canvas.box(rect, theme.mix(INK, colour, 0.3 if lit else 0.12), colour)
    canvas.sprite(ability.icon, (rect.x + 20, rect.centery), look="plain" if action else "dim")
    keycap(canvas, FLARE_KEY, (rect.right - 6, rect.y + 14))
    canvas.text(title, (rect.x + 38, rect.y + 13), theme.STRONG, WHITE if holder is None else colour, width=rect.w - 66)
    canvas.text(note, (rect.x + 38, rect.y + 28), theme.Style(12), theme.STONE6, width=rect.w - 42)


def draw_stoke(canvas: Canvas, rect: Rect, state: State, key: str, pick: Callable[[str], None]) -> None:
    ability = state.catalog.abilities[key]
    lit = declare(canvas, Control(key, rect, partial(pick, key), STOKE_KEY, label=ability.name))
    glow = theme.mix(theme.EMBER, WHITE, 0.3 + 0.3 * sin(canvas.now * 4))
    canvas.box(rect, theme.mix(INK, theme.EMBER, 0.45 if lit else 0.3), glow)
    canvas.sprite(ability.icon, (rect.x + 24, rect.centery))
    canvas.text(f"{ability.name}: one more round?", (rect.x + 46, rect.y + 15), theme.STRONG, WHITE)
    canvas.text("One more wave comes. Its round pays double.", (rect.x + 46, rect.y + 33), theme.Style(13), BONE)
    keycap(canvas, STOKE_KEY, (rect.right - 8, rect.y + 15))


def draw_end_turn(canvas: Canvas, rect: Rect, outlook: Outlook, end_turn: Action) -> None:
    """The one bright button, with what it really costs and pays, whatever is being previewed."""
    outlook, state = outlook.real, outlook.state
    lit = declare(canvas, Control("end turn", rect, end_turn, "Space", label="End Turn"))
    is_dire = bool(outlook.doomed) or outlook.fails
    canvas.box(rect, WHITE if lit else BONE, DANGER if is_dire else WHITE)
    canvas.fill(Rect(rect.x + 2, rect.bottom - 4, rect.w - 4, 4), DANGER if is_dire else theme.BONE_MID)
    title = canvas.text(
        "End Turn",
        (rect.x + 10, rect.centery - 6),
        theme.TITLE._replace(size=20),
        theme.DANGER_DARK if is_dire else INK,
    )
    canvas.text(
        canvas.controls.key_label("Space"),
        (title.centerx, rect.bottom - 11),
        theme.Style(11, 600),
        theme.BONE_DARK,
        "center",
    )
    shrines = [friend for friend in outlook.friends if friend not in state.party]
    sums = [("heart", 2, -sum(outlook.damage[explorer] for explorer in state.party), DANGER)]
    sums += [(state.key(shrines[0]), 1, -sum(outlook.damage[shrine] for shrine in shrines), DANGER)] if shrines else []
    if state.objective.pays:
        sums.append(("ember", 2, outlook.embers, theme.EMBER if outlook.embers > 0 else DANGER))
    else:
        sums.append(("skull", 2, outlook.kills, WHITE))
    box = Rect(rect.right - 190, rect.y + 4, 184, rect.h - 10)
    canvas.box(box, INK)
    for (icon, zoom, amount, colour), cell in zip(sums, columns(box.inflate(-6, 0), len(sums), 0), strict=True):
        canvas.sprite(icon, (cell.x + 12, cell.centery), zoom)
        style = theme.NUMBER._replace(size=18 if abs(amount) < 100 else 13)
        canvas.text(words.signed(amount), (cell.x + 24, cell.centery), style, colour if amount else MUTED)
