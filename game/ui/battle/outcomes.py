"""What End Turn will do, in few words: the labels on the board, and the rows of the ledger."""

from collections import Counter
from typing import Literal, NamedTuple

from game.rules.embers import STOKED_PAY, is_stoked_round
from game.rules.events import Cause
from game.rules.lights import beacons
from game.ui.battle import words, workings
from game.ui.battle.bites import is_in_the_way, pressed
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
    press: str = ""

    def says_the_same(self, other: "Label") -> bool:
        """A friend's harm is the same wherever they stand."""
        return self[1:4] == other[1:4] and (self.tone != "gain" or self.tile == other.tile)


class Row(NamedTuple):
    slot: int
    sprite: str
    creatures: int
    text: str
    embers: int
    harm: int
    river: River | None = None
    spared: int = 0  # the harm that a previewed command would avoid
    press: str = ""


def pay_of(outlook: Outlook, river: River) -> int:
    """Before a chain doubles it."""
    return river.paid * (STOKED_PAY if is_stoked_round(outlook.planned) else 1)


def _ending(river: River, *, at_length: bool) -> str:
    count, causes = len(river.deaths), {death.cause for death in river.deaths}
    phrase = _ENDS.get(causes.pop(), ("die~", "die~"))[at_length] if len(causes) == 1 else "die~"
    return f"{count:,} " + phrase.replace("~", "s" if count == 1 else "")


@per_outlook
def labels(outlook: Outlook) -> list[Label]:
    """Harm to friends, then the most kills, then the rest, since the first get the best places."""
    state, after, found = outlook.planned, outlook.forecast.after, []
    blocked: Counter[int] = Counter()
    for hurt in outlook.hurts:
        blocked[hurt.entity] += hurt.blocked
    for entity, lost in outlook.damage.items():
        kind = after.kind(entity)
        if not (kind.is_friend or kind.side == "party"):
            continue
        tile = next(hurt.tile for hurt in outlook.hurts if hurt.entity == entity)
        tile = (state.entities.tile[entity] if entity < state.entities.count else 0) or tile
        name = words.name_of(state, entity) if entity < state.entities.count else kind.name
        name = "In the way" if kind.is_friend and is_in_the_way(outlook, entity) else name
        if entity in outlook.deaths:
            fate = "Falls" if kind.speed else "Lost" if kind.is_friend else "Breaks"
            found.append(Label(tile, name, "skull", fate, "harm" if kind.is_friend else "plain"))
        elif lost:
            label = Label(tile, name, "heart", f"−{lost}", "harm" if kind.is_friend else "plain")
            found.append(label._replace(press=pressed(outlook, entity, lost)))
        elif blocked[entity]:
            found.append(Label(tile, name, "", f"Blocks {blocked[entity]}", "plain"))
    for river in [] if outlook.is_crowded else sorted(rivers_of(outlook), key=lambda river: -len(river.deaths)):
        if river.deaths:
            tile, pay = Counter(death.tile for death in river.deaths).most_common(1)[0][0], pay_of(outlook, river)
            icon, figure = ("ember", f"+{pay}") if pay else ("skull", f"×{len(river.deaths)}")
            found.append(Label(tile, _ending(river, at_length=False), icon, figure, "gain", river.slot))
    return sorted(
        (label for label in found if label.tile), key=lambda label: ("harm", "gain", "plain").index(label.tone)
    )


@per_outlook
def rows(outlook: Outlook) -> list[Row]:
    """One for each river, one for the hoards and, in a preview, one for each friend that would be spared."""
    found = [_row(outlook, river) for river in rivers_of(outlook)]
    state, real = outlook.state, outlook.real
    if embers := sum(earned.amount for earned in outlook.hoarded):
        keepers = [outlook.forecast.after.body_at[earned.tile] for earned in outlook.hoarded]
        who = words.name_of(state, keepers[0]) if len(keepers) == 1 and keepers[0] in state.party else "Party"
        found.append(Row(NO_LIGHT, outlook.forecast.after.key(outlook.hoarded[0].entity), 0, f"{who} loots", embers, 0))
    for friend in real.friends:
        if real.damage[friend] and not outlook.damage[friend]:
            text = f"{words.name_of(state, friend)} is spared"
            found.append(
                Row(beacons(state, friend)[0].slot, state.key(friend), 0, text, 0, 0, spared=real.damage[friend])
            )
    return found


def condensed(outlook: Outlook, fitting: int) -> list[Row]:
    """At most so many rows, unless it takes more to name every friend who is hurt."""
    found = rows(outlook)
    if len(found) <= fitting:
        return found + floor_rows(outlook)[: fitting - len(found)]
    harmful, rest = [row for row in found if row.harm], [row for row in found if not row.harm]
    if len(harmful) >= fitting:
        rest += [
            row._replace(harm=0, text=_ending(row.river, at_length=True))
            for row in harmful
            if row.river and row.river.deaths
        ]
        harmful = [_friends_row(outlook, friend) for friend in outlook.friends if outlook.damage[friend]]
    rest.sort(key=lambda row: -row.embers)
    if len(rest) > (room := max(1, fitting - len(harmful))):
        others = rest[room - 1 :]
        kills = sum(len(row.river.deaths) for row in others if row.river)
        text = f"{kills:,} {'dies' if kills == 1 else 'die'} elsewhere" if kills else "No other harm"
        rest[room - 1 :] = [Row(NO_LIGHT, "", 0, text, sum(row.embers for row in others), 0)]
    return harmful + rest


def _friends_row(outlook: Outlook, friend: int) -> Row:
    state, lost = outlook.state, outlook.damage[friend]
    fate = "falls" if friend in outlook.deaths else "in the way" if is_in_the_way(outlook, friend) else "is hurt"
    slot, text = beacons(state, friend)[0].slot, f"{words.name_of(state, friend)} {fate}"
    return Row(slot, state.key(friend), 0, text, 0, lost, press=pressed(outlook, friend, lost))


@per_outlook
def floor_rows(outlook: Outlook) -> list[Row]:
    """What the floor itself will do."""
    return [Row(NO_LIGHT, sprite, 0, text, 0, 0) for sprite, text in workings.news(outlook)]


def _row(outlook: Outlook, river: River) -> Row:
    state, parts = outlook.state, []
    victims = " and ".join(dict.fromkeys(words.name_of(state, friend) for friend in river.harm))
    one = "s" * (river.count == 1)
    if river.deaths:
        parts.append(_ending(river, at_length=not victims))
    if victims and all(is_in_the_way(outlook, friend, river.paths) for friend in river.harm):
        parts.append(f"{victims} in the way")
    elif victims:
        parts.append(f"bite{one} {victims}" if river.count and not parts else f"{victims} hurt")
    if not parts:
        parts.append(f"run{one} to {words.light_name(outlook.planned, river.slot)[0]}")
    causes = {death.cause for death in river.deaths}
    sprite = "clash" if "bite" in causes else river.kind or ("skull" if causes else "heart")
    harm = river.harm.total()
    press = pressed(outlook, next(iter(river.harm)), harm, river.paths) if len(river.harm) == 1 else ""
    return Row(river.slot, sprite, river.count, ", ".join(parts), pay_of(outlook, river), harm, river, press=press)
