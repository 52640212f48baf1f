"""The battle in words: why a command was refused, what a click will do, and what is about to happen to someone."""

from collections import Counter
from collections.abc import Sequence

from game.rules.aiming import handiwork, targets
from game.rules.catalog import Objective
from game.rules.commands import Act, Command, Move, Reason, spent, why_not
from game.rules.components import DECOY_SLOT, NOBODY, Light
from game.rules.events import Bit, Cause
from game.rules.hooks import Rule
from game.rules.state import State
from game.ui.battle import waves
from game.ui.battle.flare import FLARE_KEY, STOKE_KEY, flare_key
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.battle.steering import needs
from game.ui.kit.keys import label
from game.ui.kit.text import Span
from game.ui.kit.theme import SLOTS

_DEATHS: dict[Cause, str] = {
    "bite": "Is bitten to death.",
    "weapon": "Dies of the blow.",
    "collision": "Dies in the collision.",
    "blast": "Dies in the blast.",
    "pit": "Falls into the pit and fills it.",
    "spikes": "Dies on the spikes.",
    "boulder": "Is crushed.",
    "fire": "Burns to death.",
    "water": "Drowns.",
    "altar": "Is taken by the altar.",
    "split": "Splits.",
    "crash": "Dies in the crash.",
    "relic": "Is killed by a relic.",
    "collapse": "Is buried as the floor collapses.",
    "spent": "Is gone by the end of the round.",
}
SOURCES: dict[Cause, str] = {
    "bite": "bites",
    "weapon": "the blow",
    "collision": "a collision",
    "blast": "a blast",
    "pit": "a pit",
    "spikes": "spikes",
    "boulder": "a boulder",
    "fire": "fire",
    "water": "the water",
    "collapse": "the collapse",
    "altar": "the altar",
    "split": "splitting in two",
    "crash": "the crash",
    "relic": "a relic",
    "spent": "age",
}

HELP = (
    (
        "Rivers.",
        "Every creature takes the shortest walk to the nearest light, blind to traps. The floor's colour shows whose "
        "light is nearest. A band shows where a river will run; its head has the count, and its label the outcome.",
    ),
    (
        "Your turn.",
        "Each explorer has a move and an action, and one of you may Flare, to count 4 steps nearer. A number on a tile "
        "is how many more would chase you there; after an F, only if you Flare. Anything blue and dashed is a preview.",
    ),
    (
        "Order and ties.",
        "The nearest creature moves first, and all bite afterwards. Of two equal ways, marked =, it keeps straight on "
        "if it has taken a step, or else takes the first of north, east, south and west.",
    ),
    (
        "Bites.",
        "A creature bites whatever is on its next tile, with 1 more for each kin queued behind it, up to 2. Brood and "
        "Hollow bite each other.",
    ),
    (
        "Embers.",
        "A creature killed by a trap, a rival or the water pays an ember, and five in a round pay double. Weapons pay "
        "nothing, and a shrine's wound costs 2. Traps wear out; explorers leap them.",
    ),
    (
        "The last round.",
        "It wins a floor that you hold, unless you Stoke for one more at double pay. Any other floor is lost with it.",
    ),
)
KEYS = (
    ("Arrows W A S D", "Move the cursor"),
    ("Enter", "Move, attack, dig or use; or click"),
    ("Tab", "Next explorer"),
    (FLARE_KEY, "Flare, hand it over, or take it back"),
    ("1 2 3 4", "Pick up an ability; right-click drops it"),
    (STOKE_KEY, "Stoke, in a held floor's last round"),
    ("Z R", "Undo; rewind a round"),
    ("Space", "End Turn"),
    ("H", "Ask the planner for a hint"),
    ("F3", "Show the field's numbers"),
    ("V G", "Overlay: whose field, and which gait"),
    ("+ -", "Zoom; or the wheel. Right-drag pans"),
)


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "0"


def task(state: State) -> Objective[Rule]:
    """What the party has to do now."""
    return state.catalog.objectives["escape"] if state.stairs_open else state.objective


def name_of(state: State, entity: int) -> str:
    if entity in state.party:
        return state.setup.party[entity].name
    kind = state.kind(entity)
    twins = state.find(state.key(entity)) if kind.guarded else []
    if len(twins) != 2 or entity not in twins:
        return kind.name
    (x, y), (other_x, other_y) = (
        state.board.point(state.entities.tile[one]) for one in sorted(twins, key=entity.__ne__)
    )
    is_across = abs(x - other_x) >= abs(y - other_y)
    side = ("West" if x < other_x else "East") if is_across else "North" if y < other_y else "South"
    return f"{side} {kind.name.lower()}"


def light_name(state: State, slot: int) -> Span:
    """Decoys share a slot, so one is named only when it is alone."""
    if slot in state.party:
        return name_of(state, slot), SLOTS[slot].main
    names = {name_of(state, entity) for entity, light in state.entities.all(Light) if light.slot == slot}
    return names.pop() if len(names) == 1 else "a decoy" if slot == DECOY_SLOT else "a shrine", SLOTS[slot].main


def steps_with_offset(steps: int, offset: int) -> str:
    return "–" if steps < 0 else f"{steps}{offset:+}".removesuffix("+0").replace("-", "−")


def refusal(state: State, command: Command, reason: Reason) -> str:
    if not isinstance(command, Move | Act):
        return "The battle is over."
    who = name_of(state, command.explorer)
    what = state.catalog.abilities[command.ability].name if isinstance(command, Act) else ""
    return {
        "over": "The battle is over.",
        "absent": f"{who} is no longer here.",
        "moved": f"{who} has already moved. {label('Z')} undoes it; {label('Tab')} picks someone else.",
        "acted": f"{who} has already acted. {label('Z')} undoes it; {label('Tab')} picks someone else.",
        "unknown": f"{who} cannot do that.",
        "cooling": f"{what} is not ready yet.",
        "unreachable": f"{who} can move only to the marked tiles.",
        "out-of-range": f"That is out of reach for {what}. Move closer first.",
        "no-target": f"{what} does nothing there.",
    }[reason]


def verb(state: State, act: Act) -> str:
    work = handiwork(state, state.board.tile(act.target)) if act.ability == "hands" else None
    return work.capitalize() if work else state.catalog.abilities[act.ability].name


def advice(state: State, turn: Sequence[Command]) -> str:
    """The first of the planner's commands."""
    match turn[0]:
        case Move(explorer, _):
            return f"Hint: move {name_of(state, explorer)} to the ringed tile."
        case Act(explorer, _, _) as act:
            return f"Hint: {name_of(state, explorer)} uses {verb(state, act)} on the ringed tile."
    return "Hint: end the turn."


def doom(outlook: Outlook) -> str:
    """Who will fall or what will fail, and why if nothing on the board shows it. Empty if all is well."""
    if not outlook.doomed:
        is_last = outlook.state.round == outlook.state.setup.last_round
        return (
            "" if not outlook.fails else "Time is up: the floor will be lost" if is_last else "The floor will be lost"
        )
    names = " and ".join(name_of(outlook.state, one) for one in outlook.doomed)
    collapses = any(outlook.deaths[one].cause == "collapse" for one in outlook.doomed)
    return f"This is the last round before the collapse. {names} will fall" if collapses else f"{names} will fall"


def warning(outlook: Outlook, orders: Orders) -> str:
    if orders.armed or not (line := doom(outlook)):
        return ""
    return f"{line} if you end the turn {'after this' if outlook.command else 'now'}."


def supposing(outlook: Outlook) -> str:
    """The command that is being previewed, as a condition."""
    match outlook.command:
        case Move(explorer, _):
            return f"If {name_of(outlook.state, explorer)} moves there"
        case Act(explorer, _, _) as act:
            return f"If {name_of(outlook.state, explorer)} uses {verb(outlook.state, act)}"
    return "If you end the turn"


def preview(outlook: Outlook) -> str:
    if not isinstance(outlook.command, Move | Act):
        return ""
    who, is_move = name_of(outlook.state, outlook.command.explorer), isinstance(outlook.command, Move)
    what = f"used {verb(outlook.state, outlook.command)}" if isinstance(outlook.command, Act) else "moved"
    fall = f" {doom(outlook).replace(' will ', ' would ')}." if doom(outlook) else ""
    return f"Preview: {who} has not {what}.{fall or (' Click to go.' if is_move else ' Click to do it.')}"


def distances(outlook: Outlook, tile: int) -> str:
    """From a tile to each light, the nearest first, and how a tie between them is settled."""
    state = outlook.planned
    lights = sorted(
        ((steps + light.offset, steps, light) for light, steps in outlook.steps_to_lights(tile, "walk") if steps >= 0),
        key=lambda row: row[0],
    )[:5]
    if not lights:
        return ""
    listed = ", ".join(
        f"{name_of(state, light.entity)} {steps_with_offset(steps, light.offset)}" for _, steps, light in lights
    )
    is_tie = len(lights) > 1 and lights[0][0] == lights[1][0]
    return f"Steps from here: {listed}." + (" A tie: straight on, or else north, east, south, west." if is_tie else "")


def course(outlook: Outlook, creature: int) -> list[tuple[str, str]]:
    """(icon, sentence) for where a creature is going, when, and what it would take to turn it."""
    state, target = outlook.planned, int(outlook.targets[creature])
    if target < 0:
        return [("hourglass", "No route: it waits.")]
    lines = [("eye", f"Flows to {light_name(state, target)[0]}.")]
    if not outlook.is_crowded and creature in outlook.paths:
        place, steps = list(outlook.paths).index(creature) + 1, len(outlook.paths[creature]) - 1
        walk = f"{steps} step{'s' * (steps != 1)} toward" if steps else "waits, facing"
        lines = [("boot", f"No. {place} to move: {walk} {light_name(state, target)[0]}.")]
    if wanting := needs(outlook, creature)[:2]:
        listed = ", ".join(f"{name_of(state, explorer)} {steps}" for explorer, steps in wanting)
        lines.append(("flare", f"Steps nearer to take it: {listed}."))
    return lines


def sendings(state: State, tile: int) -> list[tuple[str, str]]:
    """(icon, sentence) for each wave to come from a nest on this tile."""
    lines = []
    for wave in waves.coming_from(state, tile)[:5]:
        counts = ", ".join(f"{count} {state.catalog.kinds[key].name}" for key, count in Counter(wave.creatures).items())
        lines.append(("hourglass", f"{waves.when(state, wave)}: {counts}"))
    return lines


def prompt(state: State, orders: Orders) -> str:
    """What the player can do next."""
    if orders.explorer not in state.explorers():
        return ""
    who, used = name_of(state, orders.explorer), spent(state, orders.explorer)
    if orders.armed:
        ability = state.catalog.abilities[orders.armed]
        if targets(state, orders.explorer, ability):
            return f"{ability.name}: click a marked tile, or {label('Enter')}. Right-click or Esc cancels."
        return f"{ability.name} has no target from here. Right-click or Esc cancels."
    key = flare_key(state, orders.explorer)
    flare = f" {label(FLARE_KEY)} flares." if key and not why_not(state, orders.explorer, key) else ""
    if not used.move:
        return f"Move {who}: click a marked tile.{flare} {label('Tab')} picks someone else."
    if not used.action:
        return f"{who} can still act: pick an ability below.{flare} {label('Space')} ends the turn."
    return f"{label('Space')} ends the turn.{flare} {label('Z')} undoes."


def fate(outlook: Outlook, entity: int) -> list[tuple[str, str]]:
    """(icon, sentence) for what it will do and suffer before the next turn."""
    state, lines = outlook.forecast.after, []
    for bite in outlook.forecast.events:
        if isinstance(bite, Bit) and bite.entity == entity:
            dealt = sum(
                hurt.amount + hurt.blocked
                for hurt in outlook.hurts
                if (hurt.source, hurt.entity) == (entity, bite.victim)
            )
            was_a_bite = any(hurt.source == entity and hurt.cause == "bite" for hurt in outlook.hurts)
            is_pressed = bite.press and was_a_bite
            pressed = f", with Press +{bite.press}" if is_pressed else ""
            lines.append(("fang", f"Hits {name_of(state, bite.victim)} for {dealt}{pressed}."))
    wounds = [hurt for hurt in outlook.hurts if hurt.entity == entity]
    if death := outlook.deaths.get(entity):
        if death.cause == "bite" and not state.kind(entity).speed:
            lines.append(("skull", "Is gnawed to pieces."))
        elif not lines or death.cause != "spent":
            lines.append(("skull", _DEATHS[death.cause]))
    elif lost := outlook.damage[entity]:
        causes = dict.fromkeys(SOURCES[hurt.cause] for hurt in wounds if hurt.amount)
        lines.append(("heart", f"Loses {lost} to {' and '.join(causes)}."))
    elif any(hurt.blocked and hurt.source != NOBODY for hurt in wounds):
        lines.append(("bash", "Blocks all the damage."))
    return lines
