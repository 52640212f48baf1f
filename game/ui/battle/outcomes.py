"""What End Turn will do, in few words: the labels on the board, and the rows of the ledger."""

from collections import Counter
from typing import Literal, NamedTuple

from game.rules.embers import STOKED_PAY, is_stoked_round
from game.rules.events import Cause
from game.rules.lights import beacons
from game.ui.battle import words, workings
from game.ui.battle.outlook import Outlook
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
    "crash": ("wrecked", "die~ in the crash"),
    "spent": ("burst~", "burst~"),
}


class Label(NamedTuple):
    tile: int
    title: str
    icon: str
    figure: str
    tone: Literal["harm", "gain", "plain"]
    slot: int = NO_LIGHT

    @property
    def short_title(self) -> str:
        """For a wall one tile wide."""
        if self.tone != "gain":
            return self.title.rpartition(" ")[2].capitalize()
        count = self.title.partition(" ")[0]
        return "1 dies" if count == "1" else f"{count} die"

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


def pay_of(outlook: Outlook, river: River) -> int:
    """Before a chain doubles it."""
    return river.paid * (STOKED_PAY if is_stoked_round(outlook.planned) else 1)


def _ending(river: River, *, at_length: bool) -> str:
    count, causes = len(river.deaths), {death.cause for death in river.deaths}
    phrase = _ENDS.get(causes.pop(), ("die~", "die~"))[at_length] if len(causes) == 1 else "die~"
    return f"{count:,} " + phrase.replace("~", "s" if count == 1 else "")


def labels(outlook: Outlook) -> list[Label]:
    """The harm first, since the first get the best places."""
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
        if entity in outlook.deaths:
            fate = "Falls" if kind.speed else "Lost" if kind.is_friend else "Breaks"
            found.append(Label(tile, name, "skull", fate, "harm" if kind.is_friend else "plain"))
        elif lost:
            found.append(Label(tile, name, "heart", f"−{lost}", "harm" if kind.is_friend else "plain"))
        elif blocked[entity]:
            found.append(Label(tile, name, "", f"Blocks {blocked[entity]}", "plain"))
    for river in rivers_of(outlook) if not outlook.is_crowded else ():
        if river.deaths:
            tile, pay = Counter(death.tile for death in river.deaths).most_common(1)[0][0], pay_of(outlook, river)
            icon, figure = ("ember", f"+{pay}") if pay else ("skull", f"×{len(river.deaths)}")
            found.append(Label(tile, _ending(river, at_length=False), icon, figure, "gain", river.slot))
    return sorted((label for label in found if label.tile), key=lambda label: label.tone != "harm")


def rows(outlook: Outlook) -> list[Row]:
    """One for each river and, in a preview, one for each friend that would be spared."""
    found = [_row(outlook, river) for river in rivers_of(outlook)]
    state, real = outlook.state, outlook.real
    for friend in real.friends:
        if real.damage[friend] and not outlook.damage[friend]:
            text = f"{words.name_of(state, friend)} is spared"
            found.append(
                Row(beacons(state, friend)[0].slot, state.key(friend), 0, text, 0, 0, spared=real.damage[friend])
            )
    return found


def floor_rows(outlook: Outlook) -> list[Row]:
    """What the floor itself will do."""
    return [Row(NO_LIGHT, sprite, 0, text, 0, 0) for sprite, text in workings.news(outlook)]


def _row(outlook: Outlook, river: River) -> Row:
    state, parts = outlook.state, []
    victims = " and ".join(dict.fromkeys(words.name_of(state, friend) for friend in river.harm))
    one = "s" * (river.count == 1)
    if river.deaths:
        parts.append(_ending(river, at_length=not victims))
    if victims:
        parts.append(f"bite{one} {victims}" if river.count and not parts else f"{victims} hurt")
    if not parts:
        parts.append(f"run{one} to {words.light_name(outlook.planned, river.slot)[0]}")
    causes = {death.cause for death in river.deaths}
    sprite = "clash" if "bite" in causes else river.kind or ("skull" if causes else "heart")
    return Row(river.slot, sprite, river.count, ", ".join(parts), pay_of(outlook, river), river.harm.total(), river)
