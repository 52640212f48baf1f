"""The rules of a run: doors, floors, Candles, healing and rewards."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.content import campaign
from game.content.assets import mods, tables
from game.content.level import EVERYONE, Level, start_battle
from game.content.tables import Tables, carried_over
from game.rng import Rng
from game.rules.catalog import Catalog
from game.rules.state import Member, State
from game.session.run import rewards
from game.session.run.record import Casualties, Fall, RecordedBattle, Round, total
from game.session.run.rewards import Reward
from game.session.run.summary import Result, Terms

CANDLES = 3
HEALING = 2  # after a floor; a boss's floor heals everything
REWINDS = 1  # on each floor
GENTLE_CANDLES, GENTLE_HEALING, GENTLE_REWINDS = 5, 4, 3
QUICK_FLOORS = campaign.FLOORS_IN_ACT

RunPhase = Literal["doors", "battle", "reward", "ended"]


class Door(Struct, frozen=True):
    level: Level
    prize: Reward | None  # sure to be among the floor's rewards; the last floor has none


class Visit(Struct, frozen=True):
    """A floor that was played, with all that is needed to play it again."""

    level: Level
    tables: str  # the name of those that it was played under
    party: tuple[Member, ...]
    relics: tuple[str, ...]
    rounds: tuple[Round, ...]
    reward: Reward | None = None

    @property
    def toll(self) -> Casualties:
        return total([played.toll for played in self.rounds])


def _caught_up(member: Member, old: Tables, new: Tables) -> Member:
    """With the health that their class has gained or lost, and any ability that everyone has been given."""
    gained = new.kinds[member.kind].hp - old.kinds[member.kind].hp
    held = {*member.abilities, *(new.abilities[key].upgrades for key in member.abilities)}
    given = [key for key in EVERYONE if key not in held]
    abilities = (*member.abilities[:1], *given, *member.abilities[1:])
    return replace(member, hp=max(1, member.hp + gained), max_hp=max(1, member.max_hp + gained), abilities=abilities)


class Run(Struct, kw_only=True):
    """Everything but the battle in hand. It holds its floors and their tables, so a new version does not disturb it."""

    terms: Terms
    party: tuple[Member, ...]  # as they entered the floor, while one is being played
    relics: tuple[str, ...] = ()
    candles: int
    embers: int = 0
    depth: int = 0
    doors: tuple[Door, ...] = ()
    entered: Door | None = None
    offers: tuple[Reward, ...] = ()
    visits: tuple[Visit, ...] = ()
    result: Result | None = None
    assisted: bool = False  # the planner has played some of it
    mods: tuple[str, ...] = ()  # all that it has been played with
    tables: dict[str, Tables]  # by name: all that it has been played under
    under: str  # the name of those that its party, doors, offers and floor in hand belong to

    @classmethod
    def begin(cls, terms: Terms, party: Sequence[Member], relics: Sequence[str] = ()) -> "Run":
        today = tables()
        run = cls(
            terms=terms,
            party=tuple(party),
            relics=tuple(relics),
            candles=0,
            tables={today.name: today},
            under=today.name,
        )
        run.candles = run.most_candles
        run._find_doors()
        return run

    @property
    def catalog(self) -> Catalog:
        return self.tables[self.under].catalog

    @property
    def phase(self) -> RunPhase:
        return "ended" if self.result else "battle" if self.entered else "reward" if self.offers else "doors"

    @property
    def gentle(self) -> bool:
        return self.terms.difficulty == campaign.GENTLE

    @property
    def most_candles(self) -> int:
        return GENTLE_CANDLES if self.gentle else CANDLES

    @property
    def healing(self) -> int:
        return GENTLE_HEALING if self.gentle else HEALING

    @property
    def floors(self) -> int:
        return QUICK_FLOORS if self.terms.quick else campaign.DEPTHS

    @property
    def on_last_floor(self) -> bool:
        return self.depth == self.floors - 1

    def _catch_up(self, *promised: Reward) -> None:
        """Between floors, move to today's tables, and bring along whatever the party has earned that they lack."""
        old = self.tables[self.under]
        held = [("kinds", member.kind) for member in self.party] + [("relics", key) for key in self.relics]
        held += [("abilities", key) for member in self.party for key in member.abilities]
        held += [("relics" if reward.explorer is None else "abilities", reward.key) for reward in promised]
        new = carried_over(tables(), old, held)
        self.party = tuple(_caught_up(member, old, new) for member in self.party)
        self.tables = {visit.tables: self.tables[visit.tables] for visit in self.visits} | {new.name: new}
        self.under, self.mods = new.name, tuple(dict.fromkeys((*self.mods, *mods().names)))

    def _find_doors(self) -> None:
        self._catch_up()
        levels = campaign.floors_at(self.terms.seed, self.depth, self.terms.difficulty)
        prizes = rewards.draw(
            self.catalog, self.party, self.relics, Rng(self.terms.seed, "prizes", self.depth), len(levels)
        )
        self.doors = tuple(
            Door(level, None if self.on_last_floor else prize) for level, prize in zip(levels, prizes, strict=True)
        )

    def enter(self, door: int) -> RecordedBattle:
        self.entered, self.doors = self.doors[door], ()
        state = start_battle(self.entered.level, party=self.party, relics=self.relics, known=self.catalog)
        return RecordedBattle(state, GENTLE_REWINDS if self.gentle else REWINDS)

    def candles_after(self, battle: RecordedBattle) -> int:
        return max(0, self.candles - len(battle.falls))

    def is_lost_in(self, battle: RecordedBattle) -> bool:
        """True as soon as the run cannot go on, which may be before the battle is over."""
        return battle.state.outcome == "lost" or len(battle.falls) > self.candles

    def leave(self, battle: RecordedBattle) -> None:
        """Close a floor that is over, or on which the run is lost."""
        assert self.entered
        prize, lost = self.entered.prize, self.is_lost_in(battle)
        self._write_down(battle)
        self.candles = self.candles_after(battle)
        if lost:
            self.result = "lost"
            return
        self.embers += max(0, battle.state.embers)
        self.party = tuple(self._rested(explorer, battle.state, battle.falls) for explorer in range(len(self.party)))
        if prize:
            self._catch_up(prize)
            rng = Rng(self.terms.seed, "rewards", self.depth)
            self.offers = rewards.draw(self.catalog, self.party, self.relics, rng, rewards.CHOICES, prize)
        else:
            self.result = "won"

    def abandon(self, battle: RecordedBattle | None) -> None:
        if battle:
            self._write_down(battle)
            self.candles = self.candles_after(battle)
        self.result = "abandoned"

    def visit_in(self, battle: RecordedBattle) -> Visit:
        assert self.entered
        return Visit(self.entered.level, self.under, self.party, self.relics, battle.rounds)

    def _write_down(self, battle: RecordedBattle) -> None:
        self.visits, self.entered = (*self.visits, self.visit_in(battle)), None

    def _rested(self, explorer: int, state: State, falls: Sequence[Fall]) -> Member:
        member = self.party[explorer]
        if campaign.is_boss(self.depth):
            return replace(member, hp=member.max_hp)
        if any(fall.explorer == explorer for fall in falls):
            return replace(member, hp=(member.max_hp + 1) // 2)
        return replace(member, hp=min(member.max_hp, state.entities.hp[explorer] + self.healing))

    def take(self, offer: int) -> None:
        """Take one of the rewards, and go down to the next doors."""
        reward = self.offers[offer]
        if reward.explorer is None:
            self.relics += (reward.key,)
        else:
            party = list(self.party)
            party[reward.explorer] = rewards.taught(self.catalog, party[reward.explorer], reward.key)
            self.party = tuple(party)
        self.visits = (*self.visits[:-1], replace(self.visits[-1], reward=reward))
        self.offers, self.depth = (), self.depth + 1
        self._find_doors()
