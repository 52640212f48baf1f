"""What End Turn will do, in few words: the labels on the board, and the rows of the ledger."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from game.rules.embers import STOKED_PAY, is_stoked_round
from game.rules.events import Cause, Earned, Healed
from game.rules.lights import beacons
from game.rules.state import State
from game.ui.battle import rush, words, workings
from game.ui.battle.bites import is_in_the_way, reckoning
from game.ui.battle.outlook import Outlook, per_outlook
from game.ui.battle.rivers import NO_LIGHT, River, rivers_of

# For a label, and for a row. A verb's "~" is an "s" when there is one creature.
_ENDS: dict[Cause, tuple[str, str]] = {
    "bite": ("die~ to rivals", "killed by rivals"),
    "weapon": ("slain", "slain"),
    "collision": ("crushed", "crushed"),
    "blast": ("blown up", "blown up"),
    "pit": ("fall~ in", "fall~ in the pit"),
    "spikes": ("spiked", "die~ on spikes"),
    "boulder": ("crushed", "crushed"),
    "fire": ("burn~", "burn~"),
    "water": ("drown~", "drown~"),
    "altar": ("offered", "feed~ the altar"),
    "eaten": ("eaten", "eaten"),
    "crash": ("torn apart", "torn apart"),
    "spent": ("burst~", "burst~"),
}


class Label(NamedTuple):
    tile: int
    title: str
    icon: str
    figure: str
    tone: Literal["harm", "gain", "plain"]
    slot: int = NO_LIGHT
    has_nerve: bool = False

    def says_the_same(self, other: "Label") -> bool:
        """A friend's harm is the same wherever they stand."""
        return self[1:4] == other[1:4] and (self.tone != "gain" or self.tile == other.tile)


class Row(NamedTuple):
    slot: int
    sprite: str
    text: str
    embers: int
    harm: int
    spared: int = 0  # the harm that a previewed command would avoid
    detail: str = ""
    worst: str = ""  # a second sprite
    later: tuple[tuple[int, int], ...] = ()  # each light's slot, and its harm in the round after this


def pay_of(outlook: Outlook, rivers: Sequence[River]) -> int:
    """Before a chain doubles it, and without nerve."""
    each = STOKED_PAY if is_stoked_round(outlook.planned) else 1
    return each * sum(river.paid for river in rivers)


def _ending(rivers: Sequence[River], *, at_length: bool) -> str:
    causes = Counter(death.cause for river in rivers for death in river.deaths)
    phrase = _ENDS.get(next(iter(causes)), ("die~", "die~"))[at_length] if len(causes) == 1 else "die~"
    dead, count = causes.total(), sum(river.count for river in rivers)
    share = f"{dead:,} of {count:,}" if at_length and dead < count else f"{dead:,}"
    return f"{share} " + phrase.replace("~", "s" if dead == 1 else "")


def _grouped(rivers: Sequence[River], by: Callable[[River], Hashable]) -> list[list[River]]:
    groups: dict[Hashable, list[River]] = {}
    for river in rivers:
        groups.setdefault(by(river), []).append(river)
    return list(groups.values())


@per_outlook
def _gnawed(outlook: Outlook) -> list[int]:
    """The boulders and other obstacles that bites will destroy."""
    bitten = (entity for entity, death in outlook.deaths.items() if death.cause == "bite")
    return [entity for entity in bitten if outlook.forecast.after.kind(entity).side == "obstacle"]


def _grave(river: River) -> int:
    """The tile on which most of its dead die."""
    return Counter(death.tile for death in river.deaths).most_common(1)[0][0]


@per_outlook
def labels(outlook: Outlook) -> list[Label]:
    """Harm to friends, then the most kills, then the rest, since the first get the best places."""
    state, after, found = outlook.planned, outlook.forecast.after, []
    blocked: Counter[int] = Counter()
    for hurt in outlook.hurts:
        blocked[hurt.entity] += hurt.blocked
    for entity, lost in outlook.damage.items():
        kind = after.kind(entity)
        if not (kind.is_friend or kind.side == "party" or entity in _gnawed(outlook)):
            continue
        tile = next(hurt.tile for hurt in outlook.hurts if hurt.entity == entity)
        tile = (state.entities.tile[entity] if entity < state.entities.count else 0) or tile
        name = words.name_of(state, entity) if entity < state.entities.count else kind.name
        name = "In the way" if kind.is_friend and is_in_the_way(outlook, entity) else name
        if entity in outlook.deaths:
            fate = "Falls" if kind.speed else "Lost" if kind.is_friend else "Breaks"
            found.append(Label(tile, name, "skull", fate, "harm" if kind.is_friend else "plain"))
        elif lost:
            found.append(Label(tile, name, "heart", f"−{lost}", "harm" if kind.is_friend else "plain"))
        elif blocked[entity]:
            found.append(Label(tile, name, "", f"Blocks {blocked[entity]}", "plain"))
    deadly = [] if outlook.is_crowded else [river for river in rivers_of(outlook) if river.deaths]
    for rivers in _grouped(sorted(deadly, key=lambda river: (-river.nerve, -len(river.deaths))), _grave):
        pay, kills = pay_of(outlook, rivers), sum(len(river.deaths) for river in rivers)
        nerve = sum(river.nerve for river in rivers)
        icon, figure = ("ember", f"+{pay + nerve}") if pay else ("skull", f"×{kills}")
        title = _ending(rivers, at_length=False)
        found.append(Label(_grave(rivers[0]), title, icon, figure, "gain", rivers[0].slot, has_nerve=nerve > 0))
    return sorted(
        (label for label in found if label.tile), key=lambda label: ("harm", "gain", "plain").index(label.tone)
    )


@per_outlook
def rows(outlook: Outlook) -> list[Row]:
    """What must be said: who is hurt or would be spared, what dies on the way to each light, and the hoards."""
    state, real = outlook.state, outlook.real
    found = list(_harm_rows(outlook))
    for friend in real.friends:
        if real.damage[friend] and not outlook.damage[friend]:
            found.append(_friends_row(state, friend, "is spared")._replace(spared=real.force[friend]))
    for rivers in _grouped([river for river in rivers_of(outlook) if river.deaths], lambda river: river.slot):
        found.append(_rivers_row(outlook, rivers, _ending(rivers, at_length=True)))
    if nerve := sum(river.nerve for river in rivers_of(outlook)):
        count = sum(bool(earned.nerve) for earned in outlook.all(Earned))
        found.append(Row(NO_LIGHT, "spark", f"Nerve: {count:,} die{'s' * (count == 1)} beside you", nerve, 0))
    if embers := sum(earned.amount for earned in outlook.hoarded):
        keepers = [outlook.forecast.after.body_at[earned.tile] for earned in outlook.hoarded]
        who = words.name_of(state, keepers[0]) if len(keepers) == 1 and keepers[0] in state.party else "Party"
        woken = sum(len(wave.creatures) for wave in workings.woken(outlook))
        text = f"{who} loots" + f", and wakes {woken}" * bool(woken)
        found.append(Row(NO_LIGHT, outlook.forecast.after.key(outlook.hoarded[0].entity), text, embers, 0))
    after = outlook.forecast.after
    for nest in (one for one in outlook.deaths if after.key(one) == "nest"):
        found.append(Row(NO_LIGHT, after.key(nest), "A nest is destroyed", 0, 0))
    return found


@per_outlook
def asides(outlook: Outlook) -> list[Row]:
    """What is said if there is room: next round's harm, healing, what the floor will do, and rivers that only run."""
    later = tuple((beacons(outlook.state, friend)[0].slot, harm) for friend, harm in outlook.menaced.items())
    found = [Row(NO_LIGHT, "", "Next round", 0, 0, detail="if nobody moves", later=later)] if later else []
    for friend in outlook.friends:
        if gained := sum(healed.amount for healed in outlook.all(Healed) if healed.entity == friend):
            found.append(_friends_row(outlook.state, friend, f"heals {gained}"))
    after = outlook.forecast.after
    found += [Row(NO_LIGHT, after.key(one), f"{after.kind(one).name} is gnawed away", 0, 0) for one in _gnawed(outlook)]
    found += [Row(NO_LIGHT, sprite, text, 0, 0) for sprite, text in workings.news(outlook)]
    idle = [river for river in rivers_of(outlook) if not (river.deaths or river.harm)]
    for rivers in _grouped(idle, lambda river: river.slot):
        count, light = sum(river.count for river in rivers), words.light_name(outlook.planned, rivers[0].slot)[0]
        found.append(_rivers_row(outlook, rivers, f"{count:,} run{'s' * (count == 1)} to {light}"))
    return found


def condensed(outlook: Outlook, fitting: int) -> list[Row]:
    """At most so many rows, unless it takes more to name every friend who is hurt."""
    found = rows(outlook)
    if len(found) + bool(outlook.menaced) <= fitting:
        return found + asides(outlook)[: fitting - len(found)]
    harmful, paying = [row for row in found if row.harm], [row for row in found if not (row.harm or row.spared)]
    if len(paying) > 1 and outlook.kills:
        text = f"{outlook.kills:,} {'dies' if outlook.kills == 1 else 'die'}" + ", and loot" * bool(outlook.hoarded)
        paying = [Row(NO_LIGHT, "skull", text, sum(row.embers for row in paying), 0)]
    extras = [row for row in asides(outlook) if row.later] + [row for row in found if row.spared]
    return harmful + paying + extras[: max(0, fitting - len(harmful + paying))]


def _friends_row(state: State, friend: int, fate: str) -> Row:
    return Row(beacons(state, friend)[0].slot, state.key(friend), f"{words.name_of(state, friend)} {fate}", 0, 0)


def _harm_rows(outlook: Outlook) -> Iterator[Row]:
    state = outlook.state
    rushed = {friend: harm for friend in outlook.friends if (harm := rush.taken(outlook, friend, in_full=True))}
    for friend in outlook.friends:
        if harm := outlook.force[friend] - rushed.get(friend, 0):
            falls = friend in outlook.deaths and friend not in rushed
            row = _friends_row(state, friend, "falls" if falls else "in the way" * is_in_the_way(outlook, friend))
            yield row._replace(text=row.text.rstrip(), harm=harm, detail=reckoning(outlook, friend))
    for falls, verb in (True, "fells"), (False, "hits"):
        if struck := [shrine for shrine in rushed if (shrine in outlook.deaths) == falls]:
            who = words.name_of(state, struck[0]) if len(struck) == 1 else "every shrine"
            harm = sum(rushed[shrine] for shrine in struck)
            yield _friends_row(state, struck[0], "")._replace(text=f"The rush {verb} {who}", harm=harm)


def _rivers_row(outlook: Outlook, rivers: Sequence[River], text: str) -> Row:
    largest = max(rivers, key=lambda river: river.count)
    row = Row(largest.slot, largest.kind, text, pay_of(outlook, rivers), 0)
    if any(death.cause == "bite" for river in rivers for death in river.deaths):
        return row._replace(sprite="clash")
    others = (kind for river in rivers for kind in (river.worst, river.kind) if kind not in ("", largest.kind))
    return row._replace(sprite=largest.kind or "skull", worst=next(others, ""))
