"""What the inspector says of one thing: what it will do and suffer, where it is going, and what it will send."""

from collections import Counter

from game.files import counted
from game.rules.components import NOBODY
from game.rules.events import Bit, Cause
from game.rules.state import State
from game.ui.battle import waves
from game.ui.battle.outlook import Outlook
from game.ui.battle.steering import needs
from game.ui.battle.words import SOURCES, light_name, name_of

_DEATHS: dict[Cause, str] = {
    "bite": "Is bitten to death.",
    "weapon": "Dies of the blow.",
    "collision": "Dies in the collision.",
    "blast": "Dies in the blast.",
    "pit": "Falls into the pit and fills it.",
    "spikes": "Dies on the spikes.",
    "boulder": "Is crushed.",
    "fire": "Burns to death.",
    "flare": "Is burnt by the Flare.",
    "water": "Drowns.",
    "altar": "Is taken by the altar.",
    "eaten": "Is eaten.",
    "split": "Splits.",
    "crash": "Dies in the crash.",
    "relic": "Is killed by a relic.",
    "collapse": "Is buried as the floor collapses.",
    "rush": "Falls to the last rush.",
    "spent": "Is gone by the end of the round.",
}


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
            pressed = f", with {bite.press} queued behind it" if is_pressed else ""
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


def course(outlook: Outlook, creature: int) -> list[tuple[str, str]]:
    """(icon, sentence) for where a creature is going, when, and what it would take to turn it."""
    state, target = outlook.planned, int(outlook.targets[creature])
    if target < 0:
        return [("hourglass", "No route: it waits.")]
    lines = [("eye", f"Flows to {light_name(state, target)[0]}.")]
    if not outlook.is_crowded and creature in outlook.paths:
        place, steps = list(outlook.paths).index(creature) + 1, len(outlook.paths[creature]) - 1
        walk = f"{counted(steps, 'step')} toward" if steps else "waits, facing"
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
