"""The battle in words: why a command was refused, what a click will do, and what is about to happen to someone."""

from collections.abc import Sequence

from game.rules.aiming import handiwork, targets
from game.rules.catalog import Objective
from game.rules.commands import Act, Command, Move, Reason, spent
from game.rules.components import DECOY_SLOT, NOBODY, Light
from game.rules.events import Bit, Cause
from game.rules.hooks import Rule
from game.rules.state import State
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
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
        "Downhill.",
        "Every creature takes the shortest walk to the nearest light, and cannot see traps. The floor's colour shows "
        "whose light is nearest; move, and the dashed ridge between colours moves too.",
    ),
    (
        "Bite.",
        "A creature bites whatever is on its next tile, unless it is kin. Brood and Hollow are not kin, so lead them "
        "into each other.",
    ),
    ("Press.", "Each kin queued behind a biter adds 1 damage, up to 2."),
    ("Wear.", "Every trap is used up. Explorers leap pits, but spikes hurt them too."),
    ("Flood.", "Water spreads from the entrance and deals 2 a round. When the last round ends, the floor collapses."),
    (
        "Your turn.",
        "Each explorer has one move and one action, in any order. Arrows, ghosts and badges show exactly what End "
        "Turn will do, and Undo is free until then.",
    ),
)
KEYS = (
    ("Arrows W A S D", "Move the cursor"),
    ("Enter", "Move, attack, dig or use; or click"),
    ("Tab", "Next explorer"),
    ("1 2 3 4", "Pick up an ability; right-click drops it"),
    ("Z", "Undo"),
    ("R", "Rewind a round, if you have one left"),
    ("Space", "End Turn"),
    ("H", "Ask the planner for a hint"),
    ("F3", "Show the field's numbers"),
    ("F G", "Overlay: whose field, and which gait"),
    ("+ -", "Zoom; or the wheel. Right-drag pans"),
)


def task(state: State) -> Objective[Rule]:
    """What the party has to do now."""
    return state.catalog.objectives["escape"] if state.stairs_open else state.objective


def name_of(state: State, entity: int) -> str:
    return state.setup.party[entity].name if entity in state.party else state.kind(entity).name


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
    """Who will fall, and why if nothing on the board shows it."""
    names = " and ".join(name_of(outlook.state, one) for one in outlook.doomed)
    collapses = any(outlook.deaths[one].cause == "collapse" for one in outlook.doomed)
    return f"{'This is the last round before the collapse. ' * collapses}{names} will fall"


def warning(outlook: Outlook, orders: Orders) -> str:
    if not outlook.doomed or orders.armed:
        return ""
    return f"{doom(outlook)} if you end the turn {'after this' if outlook.command else 'now'}."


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
    if not used.move:
        return f"Move {who}: click a marked tile, or arrows and {label('Enter')}. {label('Tab')} picks someone else."
    if not used.action:
        return f"{who} can still act: pick an ability below. {label('Space')} ends the turn."
    return f"{label('Space')} ends the turn. {label('Z')} undoes."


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
