"""The battle in words: why a command was refused, what a click will do, and what is about to happen to someone."""

from game.rules.aiming import handiwork, targets
from game.rules.catalog import Objective
from game.rules.commands import Act, Command, Move, Reason, spent, why_not
from game.rules.components import DECOY_SLOT, Light
from game.rules.events import Cause
from game.rules.hooks import Rule
from game.rules.state import State
from game.ui.battle.flare import FLARE_KEY, STOKE_KEY, flare_key
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.kit.keys import label
from game.ui.kit.text import Span
from game.ui.kit.theme import SLOTS

SOURCES: dict[Cause, str] = {
    "bite": "bites",
    "weapon": "the blow",
    "collision": "a collision",
    "blast": "a blast",
    "pit": "a pit",
    "spikes": "spikes",
    "boulder": "a boulder",
    "fire": "fire",
    "flare": "Flaring again",
    "water": "the water",
    "collapse": "the collapse",
    "rush": "the last rush",
    "altar": "the altar",
    "eaten": "being eaten",
    "split": "splitting in two",
    "crash": "the crash",
    "relic": "a relic",
    "spent": "age",
}

HELP = (
    (
        "Rivers.",
        "Every creature takes the shortest walk to the nearest light, blind to traps. The floor's colour shows whose "
        "light is nearest. A band shows where a river will run, and shadows where it will stop. "
        "An amber ! warns of harm next round.",
    ),
    (
        "Your turn.",
        "Each explorer has a move and an action, and one of you may Flare, to count 4 steps nearer. Flaring "
        "two rounds running burns you for 1, then 2, and so on. Blue dashes are a preview.",
    ),
    (
        "Order and ties.",
        "The nearest creature moves first, and all bite afterwards. Of two equal ways, marked =, it keeps straight on "
        "if it has taken a step, or else takes the first of north, east, south and west.",
    ),
    (
        "Bites.",
        "A creature bites whatever is in its way. Each of its kin in the queue behind adds 1. "
        "Brood and Hollow bite each other.",
    ),
    (
        "Embers.",
        "A creature killed by a trap, a rival or the water pays an ember, and five in a round pay double. Beside an "
        "explorer it pays 2 more, for nerve. Weapons pay nothing, and a shrine's wound costs 1.",
    ),
    (
        "Shrines.",
        "Stoke burns 2 health, for double pay this round and, in the last, overtime. "
        "Then comes the rush: a shrine takes 1 for every 4 creatures left.",
    ),
)
_NEEDS = {"bare": "bare floor, with nothing on it: not even a hoard or oil", "floor": "free floor, with no trap on it"}
KEYS = (
    ("Arrows W A S D", "Move the cursor"),
    ("Enter", "Move, attack, dig or use; or click"),
    ("Tab", "Next explorer"),
    (FLARE_KEY, "Flare, hand it over, or take it back"),
    ("1 2 3 4", "Pick up an ability; right-click drops it"),
    (STOKE_KEY, "Stoke the shrine, for double pay"),
    ("Z", "Undo"),
    ("R", "Rewind a round"),
    ("Space", "End Turn"),
    ("H", "Ask the planner for a hint"),
    ("F3", "Show the field's numbers"),
    ("V G", "Overlay: whose field, and which gait"),
    ("+ -", "Zoom; or the wheel. Right-drag pans"),
)


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "0"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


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
    ability = state.catalog.abilities[command.ability] if isinstance(command, Act) else None
    what, aim, rule = (ability.name, ability.aim, ability.text) if ability else ("", "", "")
    if reason == "no-target" and isinstance(command, Act) and verb(state, command) == "Shove":
        return "A shove needs a free tile behind the creature."
    return {
        "over": "The battle is over.",
        "absent": f"{who} is no longer here.",
        "moved": f"{who} has already moved. {label('Z')} undoes it; {label('Tab')} picks someone else.",
        "acted": f"{who} has already acted. {label('Z')} undoes it; {label('Tab')} picks someone else.",
        "unknown": f"{who} cannot do that.",
        "cooling": f"{what} is not ready yet.",
        "unreachable": f"{who} can move only to the marked tiles.",
        "out-of-range": f"That is out of reach for {what}. Move closer first.",
        "no-target": f"{what} needs {_NEEDS[aim]}." if aim in _NEEDS else f"Not there. {what}: {rule}",
    }[reason]


def verb(state: State, act: Act) -> str:
    work = handiwork(state, state.board.tile(act.target)) if act.ability == "hands" else None
    return work.capitalize() if work else state.catalog.abilities[act.ability].name


def doom(outlook: Outlook) -> str:
    """Who will fall or what will fail, and why if nothing on the board shows it. Empty if all is well."""
    if not outlook.doomed:
        is_last = outlook.state.round == outlook.state.setup.last_round
        return (
            "" if not outlook.fails else "Time is up: the floor will be lost" if is_last else "The floor will be lost"
        )
    names = listed([name_of(outlook.state, one) for one in outlook.doomed])
    collapses = any(outlook.deaths[one].cause == "collapse" for one in outlook.doomed)
    return f"This is the last round before the collapse. {names} will fall" if collapses else f"{names} will fall"


def loss(outlook: Outlook) -> str:
    """The same in a few words."""
    if outlook.fails:
        return "the floor is lost"
    return (
        f"{name_of(outlook.state, outlook.doomed[0])} falls"
        if len(outlook.doomed) == 1
        else f"{len(outlook.doomed)} fall"
    )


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
            return f"If {name_of(outlook.state, explorer)} uses {outlook.state.catalog.abilities[act.ability].name}"
    return "If you end the turn"


def preview(outlook: Outlook) -> str:
    state, command = outlook.state, outlook.command
    if not isinstance(command, Move | Act):
        return ""
    if isinstance(command, Act) and (ability := state.catalog.abilities[command.ability]).aim == "self":
        return f"Preview of {ability.name}. {ability.text}"
    what = f"used {state.catalog.abilities[command.ability].name}" if isinstance(command, Act) else "moved"
    then = doom(outlook).replace(" will ", " would ") or f"Click, or {label('Enter')}, to do it"
    return f"Preview: {name_of(state, command.explorer)} has not {what}. {then}."


def distances(outlook: Outlook, tile: int) -> str:
    """From a tile to each light, the nearest first, and how a tie between them is settled."""
    state = outlook.planned
    lights = sorted(
        ((steps + light.offset, steps, light) for light, steps in outlook.steps_to_lights(tile, "walk") if steps >= 0),
        key=lambda row: row[0],
    )[:5]
    if not lights:
        return ""
    steps_to = ", ".join(
        f"{name_of(state, light.entity)} {steps_with_offset(steps, light.offset)}" for _, steps, light in lights
    )
    is_tie = len(lights) > 1 and lights[0][0] == lights[1][0]
    return f"Steps from here: {steps_to}." + (
        " A tie: straight on, or else north, east, south, west." if is_tie else ""
    )


def prompt(state: State, orders: Orders) -> str:
    """What the player can do next."""
    if orders.explorer not in state.explorers():
        return ""
    who, used = name_of(state, orders.explorer), spent(state, orders.explorer)
    if orders.armed:
        ability = state.catalog.abilities[orders.armed]
        if targets(state, orders.explorer, ability):
            return f"{ability.name}: click a marked tile, or {label('Enter')}. Right-click or {label('Esc')} cancels."
        return f"{ability.name} has no target from here. Right-click or {label('Esc')} cancels."
    key = flare_key(state, orders.explorer)
    flare = f" {label(FLARE_KEY)} flares." if key and not why_not(state, orders.explorer, key) else ""
    if not used.move:
        return f"Move {who}: click a marked tile.{flare} {label('Tab')} picks someone else."
    if not used.action:
        return f"{who} can still act: pick an ability below.{flare} {label('Space')} ends the turn."
    return f"{who} is done.{flare} {label('Tab')} picks someone else; {label('Space')} ends the turn."
