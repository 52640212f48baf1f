"""The buttons that play a turn: the abilities, Flare, Stoke and End Turn."""

from collections.abc import Callable
from functools import partial
from math import sin

from pygame import Rect

from game.rules.commands import abilities_on_offer, rounds_to_wait, why_not
from game.rules.components import NOBODY
from game.rules.embers import STOKE_BURN, can_prolong, chain_pay, fuel
from game.rules.state import State
from game.rules.world import next_burn
from game.ui.battle import rush, words
from game.ui.battle.deeds import left_to_lose, lost_to_kills
from game.ui.battle.flare import FLARE_KEY, STOKE_KEY, flare_key, flare_offset, flarer, stoke_key
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Control
from game.ui.kit.theme import BONE, DANGER, INK, MUTED, WHITE
from game.ui.kit.widgets import button, columns, declare, keycap

_FLARE_WIDTH, _WIDEST, _NARROWEST = 176, 150, 128


def draw_abilities(canvas: Canvas, room: Rect, state: State, orders: Orders, pick: Callable[[str], None]) -> None:
    """Flare keeps its place at the right of `room`, whoever is chosen."""
    explorer = orders.explorer
    flare, offered = (
        flare_key(state, explorer),
        abilities_on_offer(state, explorer) if explorer in state.explorers() else [],
    )
    keys = [key for key in offered if key not in (flare, stoke_key(state, explorer))]
    lent = [key for relic in state.setup.relics if (key := state.catalog.relics[relic].lends)]
    shared = {*lent, *state.catalog.shared_abilities} if lent else set()
    first_lent = 1 + max(len({*member.abilities} - shared) for member in state.setup.party)  # the same for them all
    pitch = min(_WIDEST + 6, (room.w - _FLARE_WIDTH) // max(1, len(keys)))
    for place, key in enumerate(keys):
        ability, wait = state.catalog.abilities[key], rounds_to_wait(state, explorer, key)
        recharge = f"\nReady again {ability.cooldown} rounds after use." if ability.cooldown > 1 else ""
        rect, label = Rect(room.x + pitch * place, room.y, pitch - 6, room.h), ability.name
        label += f" in {wait}" if wait else ""
        action = None if why_not(state, explorer, key) else partial(pick, key)
        number = max(place + 1, first_lent + lent.index(key)) if key in lent else place + 1
        digit = None if wait or number > 10 else str(number % 10)
        if pitch < _NARROWEST:  # relics have lent so many
            control = Control(key, rect, action, digit, f"{label}. {ability.text}{recharge}", label=label)
            _draw_small(canvas, control, ability.icon, explorer, is_armed=orders.armed == key)
            continue
        button(
            canvas,
            rect,
            label,
            action,
            key=digit,
            icon=ability.icon,
            slot=explorer,
            selected=orders.armed == key,
            tip=ability.text + recharge,
            name=key,
            style=theme.STRONG if pitch > 140 else theme.SMALL_STRONG,
        )
    if flare:
        _draw_flare(canvas, Rect(room.right - _FLARE_WIDTH, room.y, _FLARE_WIDTH, room.h), state, explorer, flare, pick)


def _draw_small(canvas: Canvas, control: Control, icon: str, slot: int, *, is_armed: bool) -> None:
    """A picture over a name, with its key in the corner."""
    lit, rect, is_ready = declare(canvas, control), control.rect, control.action is not None
    fill = BONE if is_armed else theme.STONE3 if lit else theme.STONE2 if is_ready else INK
    ink = INK if is_armed else BONE if is_ready else theme.STONE4
    canvas.box(rect, fill, theme.STONE4 if is_ready else theme.STONE2)
    canvas.sprite(icon, (rect.centerx - 4, rect.y + 13), 1.5, slot=slot, look="plain" if is_ready else "dim")
    canvas.text(control.label, (rect.centerx, rect.bottom - 9), theme.Style(12, 600), ink, "center", width=rect.w - 2)
    if control.key:
        canvas.text(canvas.controls.key_label(control.key), (rect.right - 4, rect.y + 9), theme.KEYCAP, ink, "midright")


def _draw_flare(canvas: Canvas, rect: Rect, state: State, explorer: int, key: str, pick: Callable[[str], None]) -> None:
    """It glows until it is used, and then takes the colour of whoever has it."""
    ability, holder = state.catalog.abilities[key], flarer(state)
    action = partial(pick, key) if holder is not None or not why_not(state, explorer, key) else None
    lit = declare(canvas, Control(key, rect, action, FLARE_KEY, label=ability.name))
    if holder is None:
        title, note = ability.name, f"unused: {-flare_offset(state, key)} steps nearer" if action else "used"
        if action and (burn := next_burn(state, explorer)):
            note = f"again: burns you for {burn}"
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


def can_stoke(state: State, explorer: int) -> bool:
    return not state.outcome and stoke_key(state, explorer) is not None and fuel(state, explorer) != NOBODY


def draw_stoke(
    canvas: Canvas, rect: Rect, outlook: Outlook, explorer: int, pick: Callable[[str], None], *, lasts: bool
) -> None:
    """It glows only if there is something to gain, and this round would still be got through."""
    state, key = outlook.state, stoke_key(outlook.state, explorer) or ""
    ability, burnt, pay = state.catalog.abilities[key], fuel(state, explorer), chain_pay(outlook.chain)
    name, left = words.name_of(state, burnt), state.entities.hp[burnt] - outlook.damage[burnt] - STOKE_BURN
    coming, is_last = rush.rush_of(outlook), state.round == state.setup.last_round
    left += rush.taken(outlook, burnt) if can_prolong(state) else 0  # which overtime puts off
    is_rushed = bool(coming.harm) and (can_prolong(state) or not is_last)  # the rush would be still to come
    is_fatal = left <= 0 or (outlook.fails and not (can_prolong(state) and coming.too_many))
    is_late = state.round + 1 >= (state.setup.last_round or 0)  # with few rounds left to thin it
    is_fatal |= is_rushed and is_late and left <= coming.harm and not outlook.fails
    is_dull = is_fatal or not (pay or can_prolong(state))
    lit = declare(canvas, Control(key, rect, partial(pick, key), STOKE_KEY, label=ability.name))
    if is_dull:
        canvas.box(rect, theme.STONE2 if lit else INK, theme.STONE2)
    else:
        glow = theme.mix(theme.EMBER, WHITE, 0.3 + 0.3 * sin(canvas.now * 4))
        canvas.box(rect, theme.mix(INK, theme.EMBER, 0.45 if lit else 0.3), glow)
    canvas.sprite(ability.icon, (rect.x + 24, rect.centery), look="dim" if is_dull else "plain")
    gains = f"+{pay} ember{'s' * (pay > 1)}"
    if can_prolong(state):
        gains = f"+{pay} and overtime" if pay else "overtime"
    elif harm := min(lost_to_kills(outlook), left_to_lose(outlook)):
        gains = f"+{pay} and {harm} damage"
    name = state.kind(burnt).name if state.kind(burnt).guarded else name  # one of two has too long a name
    is_lasting = lasts and state.kind(burnt).guarded
    note = f"Burns {name} to {left}. " + ("Rest won't mend it." if is_lasting else "")
    if is_fatal:
        note = f"{name} needs its health for the rush." if is_rushed and left > 0 else f"{name} has no health to spare."
    elif can_prolong(state):
        note = f"One more round and wave. {name}: {left} left."
    elif is_rushed and not is_lasting:
        note = f"Burns {name} to {left}, with the rush to come."
    canvas.text(
        f"{ability.name} for {gains}?" if pay or can_prolong(state) else f"{ability.name}: no kills to double",
        (rect.x + 46, rect.y + 15),
        theme.STRONG,
        MUTED if is_dull else WHITE,
        width=rect.w - 76,
    )
    canvas.text(note, (rect.x + 46, rect.y + 33), theme.Style(13), MUTED if is_dull else BONE, width=rect.w - 50)
    keycap(canvas, STOKE_KEY, (rect.right - 8, rect.y + 15))


def draw_end_turn(canvas: Canvas, rect: Rect, outlook: Outlook, end_turn: Action) -> None:
    """The one bright button, with what it really costs and pays, whatever is being previewed."""
    outlook, state = outlook.real, outlook.state
    lit = declare(canvas, Control("end turn", rect, end_turn, "Space", label="End Turn"))
    if outlook.doomed or outlook.fails:
        canvas.box(
            rect, DANGER if lit else theme.DANGER_DARK, theme.mix(DANGER, WHITE, 0.5 + 0.5 * sin(canvas.now * 6))
        )
        canvas.sprite("skull", (rect.x + 24, rect.centery))
        canvas.text(f"End Turn: {words.loss(outlook)}", (rect.x + 44, rect.centery), theme.STRONG, WHITE, width=222)
        keycap(canvas, "Space", (rect.right - 8, rect.centery))
        return
    canvas.box(rect, WHITE if lit else BONE, WHITE)
    canvas.fill(Rect(rect.x + 2, rect.bottom - 4, rect.w - 4, 4), theme.BONE_MID)
    title = canvas.text("End Turn", (rect.x + 10, rect.centery - 6), theme.TITLE._replace(size=20), INK)
    key = canvas.controls.key_label("Space")
    canvas.text(key, (title.centerx, rect.bottom - 11), theme.Style(11, 600), theme.BONE_DARK, "center")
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
