"""The rules of a run: its way across each act's map, what floors pay, Candles, healing and deals."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.content import campaign, story
from game.content.assets import mods, tables
from game.content.campaign import Chart, Stop
from game.content.generation.acts import Difficulty, difficulties
from game.content.level import EVERYONE, start_battle
from game.content.story import Deal, Reward, Scene
from game.content.tables import Tables, carried_over
from game.rng import Rng
from game.rules.catalog import Catalog
from game.rules.embers import STOKE_BURN
from game.rules.state import Member
from game.session.run import alarm, deals
from game.session.run.forge import Forge, Smith
from game.session.run.record import Casualties, RecordedBattle
from game.session.run.summary import Result, Terms
from game.session.run.visit import Floor, Takings, Visit

RunPhase = Literal["map", "battle", "scene", "forge", "ended"]


def _caught_up(member: Member, old: Tables, new: Tables) -> Member:
    """With the health that their class has gained or lost, and any ability that everyone has been given."""
    gained = new.kinds[member.kind].hp - old.kinds[member.kind].hp
    held = {*member.abilities, *(new.abilities[key].upgrades for key in member.abilities)}
    given = [key for key in EVERYONE if key not in held]
    abilities = (*member.abilities[:1], *given, *member.abilities[1:])
    return replace(member, hp=max(1, member.hp + gained), max_hp=max(1, member.max_hp + gained), abilities=abilities)


class Run(Struct, kw_only=True):
    """Everything but the battle in hand. It holds its floor and its tables, so a new version does not disturb it."""

    terms: Terms
    party: tuple[Member, ...]  # as they entered the floor, while one is being played
    relics: tuple[str, ...] = ()
    candles: int
    embers: int = 0
    shrine_wounds: int = 0  # the party carries one flame from shrine to shrine
    shrine_burns: int = 0  # those of its wounds that came of Stoke, which rest does not mend
    forged: int = 0  # relics bought
    candles_bought: int = 0
    passed_over: tuple[Reward, ...] = ()  # at the last forge, so the next does not open with them
    act: int = 0
    trail: tuple[int, ...] = ()  # the lane taken at each step of this act
    retreats: int = 0  # from a boss, whose lair is then another way round
    swell: int = 0  # these two are a deal's, and wait for the next floor
    double: bool = False
    entered: Floor | None = None
    scene: Scene | None = None
    forge: Forge | None = None
    visits: tuple[Visit, ...] = ()
    result: Result | None = None
    assisted: bool = False  # the planner has played some of it
    mods: tuple[str, ...] = ()  # all that it has been played with
    tables: dict[str, Tables]  # by name: all that it has been played under
    under: str  # the name of those that its party, its deals and its floor in hand belong to

    @classmethod
    def begin(cls, terms: Terms, party: Sequence[Member], relics: Sequence[str] = ()) -> "Run":
        today = tables()
        run = cls(
            terms=terms,
            party=tuple(party),
            relics=tuple(relics),
            candles=difficulties()[terms.difficulty].candles,
            tables={today.name: today},
            under=today.name,
        )
        run.catch_up()
        if terms.kit and (kit := run.holdings.offered(story.kits()[terms.kit].deal, Rng(terms.seed, "kit"))):
            run._settle(kit)
            run.candles_bought = max(0, -kit.candles)  # or buying it back at once would make the kit a profit
        run._enter_act()
        return run

    @property
    def catalog(self) -> Catalog:
        return self.tables[self.under].catalog

    @property
    def holdings(self) -> deals.Holdings:
        return deals.Holdings(self.catalog, self.party, self.relics)

    @property
    def phase(self) -> RunPhase:
        if self.result:
            return "ended"
        return "battle" if self.entered else "scene" if self.scene else "forge" if self.forge else "map"

    @property
    def peril(self) -> Difficulty:
        return difficulties()[self.terms.difficulty]

    @property
    def most_candles(self) -> int:
        return max(self.candles, self.peril.candles)

    @property
    def alarm(self) -> int:
        return self.alarm_after()

    def alarm_after(self, *tolls: Casualties) -> int:
        return alarm.level_after([*(visit.toll for visit in self.visits), *tolls]) if self.peril.alarm else 0

    @property
    def floor(self) -> int:
        """From 1: the one in hand, or else the last that was played."""
        return max(1, len(self.visits) + bool(self.entered))

    def catch_up(self, *promised: Reward) -> None:
        """Between floors, move to today's tables, and bring along whatever the party has earned that they lack."""
        old = self.tables[self.under]
        held = [("kinds", member.kind) for member in self.party] + [("relics", key) for key in self.relics]
        held += [("abilities", key) for member in self.party for key in member.abilities]
        held += [("relics" if reward.explorer is None else "abilities", reward.key) for reward in promised]
        new = carried_over(tables(), old, held)
        self.party = tuple(_caught_up(member, old, new) for member in self.party)
        self.tables = {visit.tables: self.tables[visit.tables] for visit in self.visits} | {new.name: new}
        self.under, self.mods = new.name, tuple(dict.fromkeys((*self.mods, *mods().names)))

    # The map

    @property
    def chart(self) -> Chart:
        return campaign.chart(self.terms.seed, self.act)

    @property
    def here(self) -> Stop | None:
        """None at the act's entrance."""
        return self.chart.at(len(self.trail) - 1, self.trail[-1]) if self.trail else None

    @property
    def ways(self) -> tuple[Stop, ...]:
        return self.chart.after(self.here)

    @property
    def in_last_act(self) -> bool:
        return self.terms.quick or self.act == len(campaign.ACTS) - 1

    @property
    def on_last_floor(self) -> bool:
        return self.in_last_act and not self.ways

    def floor_at(self, stop: Stop) -> Floor:
        met = stop._replace(seed=stop.seed + self.retreats) if stop.kind == "boss" else stop
        level = campaign.level_at(met, self.terms.difficulty)
        is_next = stop in self._next_fights(self.here)
        columns = self.alarm * is_next
        level = campaign.alarmed(campaign.swollen(level, self.swell * is_next), columns, self.peril.alarm)
        drawn = max(0, columns) * self.peril.alarm
        return Floor(level, stop.kind, campaign.dare_at(stop, self.terms.difficulty), self._prize_at(stop), drawn)

    def _next_fights(self, start: Stop | None) -> set[Stop]:
        ways = self.chart.after(start)
        return {stop for way in ways for stop in ([way] if way.kind in campaign.FIGHTS else self._next_fights(way))}

    def _prize_at(self, stop: Stop) -> Reward | None:
        relics = self.catalog.relics
        if stop.kind == "hard":
            rare = Rng(stop.seed, "prize").shuffled(key for key in relics if relics[key].rarity == "rare")
            keys = [key for key in rare if not relics[key].prize]
        else:
            keys = [self.catalog.objectives[stop.subject].prize] if stop.kind == "boss" and not self.in_last_act else []
        return next((Reward(key) for key in keys if key and key not in self.relics), None)

    def _prizes_ahead(self) -> list[Reward]:
        """No deal offers these, so the map's promises hold."""
        return [prize for stop in self.chart.beyond(self.here) if (prize := self._prize_at(stop))]

    def go(self, stop: Stop) -> RecordedBattle | None:
        """To one of the `ways`. Returns the battle, if there is one there."""
        assert self.phase == "map" and stop in self.ways
        floor = self.floor_at(stop) if stop.kind in campaign.FIGHTS else None
        self.trail += (stop.lane,)
        if floor:
            return self.enter(replace(floor, level=replace(floor.level, shrine_wounds=self.shrine_wounds)))
        if stop.kind == "forge":
            self.forge = self.smith.opened(self.passed_over, self.candles_bought, self.alarm)
        else:
            scene, rng = story.scenes()[stop.subject], Rng(stop.seed, "scene")
            offered = (self.holdings.offered(deal, rng, self._prizes_ahead()) for deal in scene.deals)
            self.scene = replace(scene, deals=tuple(deals.scaled(deal, self._act_prices) for deal in offered if deal))
        return None

    def _enter_act(self) -> None:
        act = campaign.ACTS[self.act]
        text, title = act.entrance or act.about, f"The {act.name}"
        self.scene = Scene(title=title, sprite="stairs", text=text, deals=(Deal(label="Go down"),), is_entrance=True)

    def _move_on(self) -> None:
        self.scene = self.forge = None
        self.catch_up()
        if not self.ways:
            self.act, self.trail = self.act + 1, ()
            self._enter_act()

    # Floors

    def enter(self, floor: Floor) -> RecordedBattle:
        self.entered, self.swell = floor, 0
        state = start_battle(floor.level, party=self.party, relics=self.relics, known=self.catalog)
        return RecordedBattle(state, self.peril.rewinds)

    def candles_after(self, battle: RecordedBattle) -> int:
        """One Candle pays for all that goes wrong on a floor, so that floors can be hard without being cliffs."""
        return max(0, self.candles - bool(battle.falls))

    def is_lost_in(self, battle: RecordedBattle) -> bool:
        """True as soon as the run cannot go on, which may be before the battle is over."""
        return bool(battle.falls) and not self.candles

    def is_failed_in(self, battle: RecordedBattle) -> bool:
        return battle.state.failed or battle.state.outcome == "lost" or self.is_lost_in(battle)

    def takings(self, battle: RecordedBattle) -> Takings:
        assert self.entered
        earned, dare = max(0, battle.state.embers), self.entered.dare
        if self.is_failed_in(battle):
            return Takings(earned if battle.state.failed else 0, 0, 0, 0)
        is_won = dare and dare.is_met(battle.toll.deeds.get(dare.deed, 0))
        return Takings(earned, earned if self.double else 0, dare.pay if dare and is_won else 0, self.entered.alarm)

    def leave(self, battle: RecordedBattle) -> None:
        """Close a floor that is over, or on which the run is lost."""
        assert self.entered
        floor, lost, takings = self.entered, self.is_lost_in(battle), self.takings(battle)
        cleared = "" if self.is_failed_in(battle) else floor.kind
        self._write_down(battle, cleared=cleared, paid=sum(takings), dared=bool(takings.dare))
        self.embers, self.double = self.embers + sum(takings), False
        if lost or (cleared and self.on_last_floor):
            self.result = "lost" if lost else "won"
            return
        self.party = tuple(self._rested(explorer, battle) for explorer in range(len(self.party)))
        self._rest_shrine(battle)
        if floor.kind == "boss" and not cleared:  # there is no way round it
            self.trail, self.retreats = self.trail[:-1], self.retreats + 1
        if floor.prize and cleared:
            self.catch_up(floor.prize)
            self.scene = self._spoils(floor.prize, is_boss=floor.kind == "boss")
        else:
            self._move_on()

    def _spoils(self, prize: Reward, *, is_boss: bool) -> Scene:
        text = (
            "It is very quiet. The party binds its wounds, all of them, and searches the wreck. There is room for one."
            if is_boss
            else "This is what they were all guarding. It is still warm."
        )
        other, rng = Deal(label="Take this instead", draws=("rare",)), Rng(self.terms.seed, "spoils", self.act)
        choices = (
            Deal(label="Take it", gains=(prize,)),
            self.holdings.offered(other, rng) if is_boss else None,
            Deal(label="Break it up for embers", embers=self.smith.relic_price("rare")),
        )
        return Scene(title="The Spoils", sprite="chest", text=text, deals=tuple(filter(None, choices)))

    def abandon(self, battle: RecordedBattle | None) -> None:
        if battle:
            self._write_down(battle)
        self.result = "abandoned"

    def visit_in(self, battle: RecordedBattle) -> Visit:
        assert self.entered
        return Visit(self.entered.level, self.under, self.party, self.relics, battle.rounds)

    def _write_down(self, battle: RecordedBattle, **outcome: object) -> None:
        self.visits = (*self.visits, replace(self.visit_in(battle), **outcome))
        self.candles, self.entered = self.candles_after(battle), None

    def _rest_shrine(self, battle: RecordedBattle) -> None:
        """The worst hurt one counts."""
        state, wounds, burns = battle.state, self.shrine_wounds, self.shrine_burns
        if state.objective.guards:
            hurts = [state.max_hp(shrine) - state.entities.hp[shrine] for shrine in state.guarded()]
            wounds = max(hurts, default=0)
            burns += STOKE_BURN * battle.toll.deeds.get("used stoke", 0)
        wounds *= not self._mends_all(battle)
        self.shrine_burns = min(burns, wounds)
        self.shrine_wounds = max(self.shrine_burns, wounds - self.peril.shrine_healing)

    def _rested(self, explorer: int, battle: RecordedBattle) -> Member:
        """A Candle mends everyone, as a boss's end does: otherwise one bad floor brings on the next."""
        member = self.party[explorer]
        health = member.max_hp if self._mends_all(battle) else battle.state.entities.hp[explorer] + self.peril.healing
        return replace(member, hp=min(member.max_hp, health))

    def _mends_all(self, battle: RecordedBattle) -> bool:
        return bool(battle.falls) or not self.ways

    # Scenes and the forge

    def mended_by(self, deal: Deal) -> int:
        """Health in all, the shrine's too. Below 0 for a deal that hurts."""
        party = sum(min(deal.health, member.max_hp - member.hp) for member in self.party)
        return party + min(max(0, deal.health), self.shrine_wounds)

    def lacks(self, deal: Deal) -> str:
        """What the party has too little of to take it, if anything. No deal kills."""
        left = {
            "embers": self.embers + deal.embers,
            "Candles": self.candles + deal.candles,
            "health": min(min(one.hp + deal.health, one.max_hp + deal.vigour) for one in self.party) - 1,
        }
        return next((name for name in left if left[name] < 0), "")

    def can_afford(self, deal: Deal) -> bool:
        return not self.lacks(deal)

    def _settle(self, deal: Deal) -> None:
        assert self.can_afford(deal)
        self.embers, self.candles = self.embers + deal.embers, self.candles + deal.candles
        self.swell, self.double = self.swell + deal.swell, self.double or deal.double
        self.shrine_wounds = max(0, self.shrine_wounds - max(0, deal.health))
        self.shrine_burns = min(self.shrine_burns, self.shrine_wounds)
        gained = (gain.key for gain in deal.gains if gain.explorer is None)
        self.relics = (*(key for key in self.relics if key != deal.loses), *gained)
        self.party = tuple(deals.changed_by(deal, *one, self.catalog) for one in enumerate(self.party))

    def choose(self, choice: int) -> None:
        assert self.scene
        self._settle(self.scene.deals[choice])
        self._move_on()

    @property
    def _act_prices(self) -> float:
        return campaign.ACTS[self.act].prices

    @property
    def prices(self) -> float:
        return self.peril.prices * self._act_prices

    @property
    def smith(self) -> Smith:
        is_last = self.in_last_act and all(stop.kind == "boss" for stop in self.ways)
        useless = [Reward(key) for key, relic in self.catalog.relics.items() if is_last and relic.needs_shrine]
        place, relic_prices = (self.act, len(self.trail)), self.peril.prices * deals.DEARER**self.forged
        return Smith(self.holdings, self.terms.seed, place, self._prizes_ahead() + useless, self.prices, relic_prices)

    def can_buy(self, ware: int) -> bool:
        assert self.forge
        deal = self.forge.wares[ware]
        is_wasted = deal.health > 0 and not self.mended_by(deal)
        return ware not in self.forge.sold and self.can_afford(deal) and not is_wasted

    def buy(self, ware: int) -> None:
        assert self.forge and self.can_buy(ware)
        self._settle(self.forge.wares[ware])
        self.forged += deals.is_relic(self.forge.wares[ware])
        self.candles_bought += self.forge.wares[ware].candles
        self.forge = self.smith.after_selling(self.forge, ware)

    @property
    def restocking(self) -> Deal:
        assert self.forge
        return self.smith.restocking(self.forge)

    def restock(self) -> None:
        assert self.forge
        self._settle(self.restocking)
        self.forge = self.smith.restocked(self.forge)

    def leave_forge(self) -> None:
        assert self.forge
        self.passed_over = self.smith.passed_over(self.forge)
        self._move_on()
