"""What each event looks and sounds like, and when."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from game.kernels import Ints
from game.rules import events as happened
from game.rules.components import DECOY_SLOT, TILE
from game.rules.effects import Flare, Sound
from game.rules.embers import CHAIN
from game.rules.events import Event
from game.rules.state import State
from game.ui.battle.board import workings
from game.ui.battle.board.fanfare import Fanfare
from game.ui.battle.board.figures import Figures
from game.ui.battle.board.giants import giant_of
from game.ui.battle.board.playback import Hops, Playback, Shown, Tween
from game.ui.battle.board.sparks import Sparks
from game.ui.kit import theme
from game.ui.shell.sound import Speaker

HOP, SLIDE, LUNGE, FLASH, THROW, FADE = 0.09, 0.05, 0.12, 0.06, 0.16, 0.18  # seconds
_SAVOURED, _SLOW_HOP = 3, 0.16  # with so many kills, a river slows so that each is heard
_THROES, _ROAR, _SHOCK = 1.1, 0.6, 0.05  # a boss's death and second phase; and its fall's shock, for each tile
_SHOCK_RINGS = (theme.WHITE, 14), (theme.EMBER, 9), (theme.DANGER, 5)
_SURGE, _SPLASH, _SWING, _RUSH = 0.3, 0.7, 0.35, 0.9
_ALL_BITES = 0.25  # however many there are


class Choreography:
    """Blows and deaths get their flourish only on tiles that are `watched`: a horde has hundreds every round."""

    def __init__(
        self,
        before: State,
        after: State,
        sparks: Sparks,
        fanfare: Fanfare,
        speaker: Speaker,
        watched: Callable[[int], bool],
    ) -> None:
        self.before, self.after, self.sparks, self.speaker = before, after, sparks, speaker
        self.fanfare = fanfare
        self.figures = Figures(before, after)
        self.shown = Shown(self.figures, before.terrain.grid, before.water)
        self._watched = watched
        self._tweens: list[Tween] = []
        self._cause = self._end = 0.0  # the time of the latest cause, and the end of everything so far
        self._arrivals: dict[tuple[int, int], float] = {}  # when each body that matters reaches each tile
        self._mattering: set[int] = set()
        self._unwatched_deaths: dict[float, list[int]] = {}  # by time
        self._pay: deque[int] = deque()  # for each of the ruin's kills, in the chain's order
        self._named: set[str] = set()  # relics
        self._swung: set[int] = set()  # tiles whose reshaping is shown as a turning wall
        self._paid_for: set[int] = set()
        self._next_bite = self._bite_gap = 0.0
        self._hop = HOP
        self._is_rushed = False
        self._nerve: set[int] = set()  # the tiles on which it has been called out
        self._fall: tuple[int, float] | None = None  # where and when a boss fell

    def arrange(self, events: Sequence[Event]) -> Playback:
        counts = Counter(map(type, events))
        if sum(isinstance(event, happened.Earned) and event.chain > 0 for event in events) >= _SAVOURED:
            self._hop = _SLOW_HOP
        self._bite_gap = min(0.08, _ALL_BITES / (1 + counts[happened.Bit]))
        for event in events:
            if isinstance(event, happened.Shifted):
                self._mattering.add(event.leader)
            elif isinstance(event, happened.Slid) or (isinstance(event, happened.Hurt) and event.cause != "bite"):
                self._mattering.add(event.entity)
        self.fanfare.expect(self.after.embers - self.before.embers if not self.after.failed else 0, self.before.chain)
        for event in events:
            self._schedule(event)
        for time, entities in self._unwatched_deaths.items():
            self._cause = time
            self._cue(partial(self.figures.shown.put, entities, False))
        tweens, self._tweens = self._tweens, []  # they refer back to this, and a cycle would keep two whole states
        is_grand = happened.Toppled in counts or happened.Raged in counts
        is_grand |= self._is_rushed
        return Playback(self.shown, tweens, is_round=happened.Began in counts, is_grand=is_grand)

    def _during(self, start: float, seconds: float, apply: Callable[[float], object]) -> None:
        self._tweens.append(Tween(start, seconds, apply))
        self._end = max(self._end, start + seconds)

    def _cue(self, *actions: Callable[[], object]) -> None:
        self._during(self._cause, 0, lambda _: [action() for action in actions])

    def _hear(self, name: str, degree: int = 0) -> None:
        self._cue(partial(self.speaker.play, name, degree))

    def _schedule(self, event: Event) -> None:
        sparks = self.sparks
        if self._fall and isinstance(event, happened.Died | happened.Reshaped):
            apart = np.subtract(self.after.board.point(event.tile), self.after.board.point(self._fall[0]))
            self._cause = self._fall[1] + _SHOCK * round(float(np.hypot(*apart)))
        match event:  # the commonest first
            case happened.Hurt():
                self._hurt(event)
            case happened.Died():
                self._die(event)
            case happened.Earned():
                self._earn(event)
            case happened.Bit(entity, _, start, target, _):
                if self._watched(target):
                    self._cause, self._next_bite = self._next_bite, self._next_bite + self._bite_gap
                    self._attack(entity, start, target, theme.GREEN)
            case happened.Began():
                self._arrivals.clear()
                self._cause = self._next_bite = max(self._cause, self._end - FLASH)
            case happened.Walked(entity, path):
                self._move_one(entity, path, 0.7 * HOP)
            case happened.Flowed(entities, trails, steps) if steps.any():
                self._move(entities, trails, steps, self._hop)
            case happened.Slid(entity, start, end):
                self._cause = self._arrivals.get((entity, start), self._cause)
                self._move_one(entity, (start, end), SLIDE)
                self._cause += SLIDE
            case happened.Shifted(entity, start, end, leader, leader_tile):
                self._cause = self._arrivals.get((leader, leader_tile), self._cause)
                self._cue(
                    partial(self.figures.put, entity, end), partial(self._reshape, start), partial(self._reshape, end)
                )
            case happened.Healed(entity, tile, amount):
                self._cue(partial(sparks.float_up, tile, f"+{amount}", theme.GREEN))
                self._hear("bell", 2)
            case happened.Acted():
                self._act(event)
            case happened.Invoked():
                self._invoke(event)
            case happened.Blasted(tiles) if any(map(self._watched, tiles)):
                self._cue(
                    sparks.shake, *(partial(sparks.flare, t, (theme.DANGER, theme.AMBER, theme.WHITE)) for t in tiles)
                )
                self._hear("blast")
            case happened.Surged():
                self._surge(event)
            case happened.Turned():
                self._swing(event)
            case happened.Reshaped(tile) if tile not in self._swung:
                self._cue(partial(self._reshape, tile), partial(sparks.scatter, tile, "cairn"))
                self._hear("stone")
            case happened.Appeared(entity, tile):
                self._cue(partial(self.figures.put, entity, tile))
                self._resize(entity, 0.2, 1)
                if entity in self.figures.slots:  # a chime, or another decoy
                    self._cue(partial(sparks.ring, tile, theme.WHITE, 3))
                    self._hear("bell", 3)
            case happened.Progressed(tile):
                self._cue(partial(sparks.ring, tile, theme.AMBER, 3))
                self._hear("progress")
            case happened.Swallowed(_, meal, start, target):
                self._cue(partial(sparks.missile, start, target, theme.PALETTE["Q"], THROW / 2))
                self._cause += THROW / 2
                self._move_one(meal, (target, start), THROW)
                self._cause += THROW
                self._hear("gulp")
            case happened.Forgot(_, tile):
                self._cue(partial(sparks.ring, tile, theme.AMBER, 6))
            case happened.Raged(entity, tile):
                self._rage(entity, tile)
            case happened.Toppled(_, tile):
                self._fall = tile, self._cause
                self._cue(*(partial(sparks.ring, tile, colour, reach) for colour, reach in _SHOCK_RINGS))
                self._during(self._cause, _THROES, lambda _: None)  # time to see the dust settle
            case happened.WaterSpread():
                self._cue(self._flood)
                self._hear("water")
            case happened.Escaped(entity, tile):
                self._cause = self._end
                self._cue(partial(sparks.ring, tile, theme.SLOTS[self.figures.slots.get(entity, DECOY_SLOT)].main))
                self._hear("bell")
                self._resize(entity, 1, 0)

    def _surge(self, event: happened.Surged) -> None:
        self._cue(partial(self.sparks.shake, 0.6))
        self._hear("water")
        for tile in event.tiles:
            self._cue(partial(self.sparks.add, _SPLASH, workings.surge(tile)))
            self._cause += _SURGE / len(event.tiles)

    def _swing(self, event: happened.Turned) -> None:
        """Every wall of a round turns at once."""
        hub, start = self.before.entities.tile[event.entity], self._cause
        self._swung |= {event.opened, event.shut}
        self._cue(partial(self._reshape, event.opened))
        self._cue(partial(self.sparks.add, _SWING, workings.swing(hub, event.opened, event.shut)))
        self._hear("tick")
        self._cause = start + _SWING
        if event.aside:
            self._move_one(event.swept, (event.shut, event.aside), SLIDE)
        self._cue(partial(self._reshape, event.shut), partial(self.sparks.shake, 0.4))
        self._hear("stone")
        self._cause = start

    def _move_one(self, entity: int, path: Sequence[int], pace: float) -> None:
        self._move(np.array([entity], np.int32), np.array([path], np.int32), np.array([len(path) - 1], np.int32), pace)

    def _move(self, entities: Ints, trails: Ints, steps: Ints, pace: float) -> None:
        longest = int(steps.max())
        rows = np.flatnonzero(np.isin(entities, list(self._mattering)))
        for entity, trail, taken in zip(
            entities[rows].tolist(), trails[rows].tolist(), steps[rows].tolist(), strict=True
        ):
            for step in range(taken + 1):
                self._arrivals[entity, trail[step]] = self._cause + step * pace

        self._during(self._cause, longest * pace, Hops(self.figures, entities, trails, steps, lift=2 * (pace > SLIDE)))
        for step in range(longest):
            self._during(self._cause + step * pace, 0, lambda _: self.speaker.play("step"))

    def _act(self, event: happened.Acted) -> None:
        start, colour = self.before.entities.tile[event.entity], theme.SLOTS[event.entity].main
        if start != event.target:
            self._attack(event.entity, start, event.target, colour)
        if any(isinstance(effect, Sound) for effect in self.before.catalog.abilities[event.ability].effects):
            self._cue(partial(self.sparks.ring, start, colour, 6))
            self._hear("bell")
        elif any(isinstance(effect, Flare) for effect in self.before.catalog.abilities[event.ability].effects):
            self._cue(partial(self.sparks.ring, start, colour, 4))
            self._hear("flare")

    def _invoke(self, event: happened.Invoked) -> None:
        """It waits for whatever set it off, and is named the first time."""
        relic, tiles = self.after.catalog.relics[event.relic], list(filter(self._watched, event.tiles))
        self._cause = max(self._cause, self._end - FLASH)
        self._cue(*(partial(self.sparks.emblem, tile, relic.icon) for tile in tiles))
        if tiles and event.relic not in self._named:
            self._cue(partial(self.sparks.caption, tiles[0], relic.name, len(self._named)))
            self._hear("bell", 4)
            self._named.add(event.relic)

    def _attack(self, entity: int, start: int, target: int, colour: theme.Colour) -> None:
        """A lunge at a neighbour, which holds still for the flash of the blow; or a missile at anything further."""
        home, aim = (np.array(self.before.board.point(tile)) for tile in (start, target))
        distance = np.abs(aim - home).sum()

        def lunge(along: float) -> None:
            reach = min(1, min(along, 1 - along) * (LUNGE + FLASH) / (LUNGE / 2))
            self.figures.places[entity] = home + (aim - home) / distance * 0.4 * reach
            if aim[0] != home[0]:
                self.figures.flipped[entity] = aim[0] < home[0]

        self._during(self._cause, LUNGE + FLASH, lunge)
        if distance > 1:
            self._cue(partial(self.sparks.missile, start, target, colour, THROW))
        self._cause += THROW if distance > 1 else LUNGE / 2

    def _rush(self, shrine: int) -> None:
        """Every creature left throws itself at that tile, and falls back."""
        figures, crowd = self.figures, self.after.creatures()
        homes = self.after.board.points(self.after.entities.table[TILE, crowd])
        ways = np.array(self.after.board.point(shrine)) - homes

        def charge(along: float) -> None:
            figures.places[crowd] = homes + ways * 0.85 * min(along / 0.7, (1 - along) / 0.3) ** 2

        self._cause, self._is_rushed = self._end, True
        self._cue(
            partial(self.sparks.caption, shrine, "The last rush", 0), partial(self.sparks.ring, shrine, theme.DANGER, 8)
        )
        self._hear("roar")
        self._during(self._cause, _RUSH, charge)
        self._cause += 0.7 * _RUSH
        self._cue(partial(self.sparks.shake, 2))

    def _hurt(self, event: happened.Hurt) -> None:
        if event.cause == "rush":
            self._rush(event.tile)
        arrival, figures = self._arrivals.get((event.entity, event.tile), self._cause), self.figures
        self._cause = arrival if event.cause in ("pit", "spikes", "altar") else max(arrival, self._cause)
        ours = self.after.kind(event.entity).is_friend
        if self.after.kind(event.entity).boss and event.amount == 1 and event.cause == "crash":  # one of a flood
            self._cue(partial(np.subtract.at, figures.health, event.entity, 1))
            return
        if (event.cause == "pit" and self.after.entities.hp[event.entity] == 0) or not (
            ours or self._watched(event.tile)
        ):
            return
        words, colour = (
            (f"−{event.amount}", theme.DANGER if ours else theme.WHITE) if event.amount else ("Blocked", theme.FOAM)
        )
        self._cue(
            partial(self.sparks.float_up, event.tile, words, colour),
            partial(np.subtract.at, figures.health, event.entity, event.amount),
        )
        self._during(
            self._cause, FLASH, lambda along: figures.flashing.put(event.entity, self.sparks.flashes and along < 1)
        )
        self._hear("hit")
        if ours and event.amount:
            self._cue(self.sparks.shake)

    def _die(self, event: happened.Died) -> None:
        entity, figures = event.entity, self.figures
        if not (self._watched(event.tile) or entity in figures.slots):
            self._unwatched_deaths.setdefault(self._cause, []).append(entity)
            return
        if (kind := self.after.kind(entity)).boss and kind.is_creature and giant_of(self.after.key(entity)):
            self._throes(entity, event.tile)
        elif event.cause == "pit":
            self._resize(entity, 1, 0)
        else:
            slot = figures.slots.get(entity, DECOY_SLOT)
            lingers = FADE if figures.is_fixture[entity] else FLASH
            self._during(self._cause + lingers, 0, lambda _: self._vanish(entity, event.tile, slot))
        if self.after.kind(entity).is_creature and entity not in self._paid_for:
            self._hear("kill")

    def _shudder(self, entity: int, tile: int, seconds: float) -> None:
        """After everything so far, and before anything else."""
        home, figures = np.array(self.after.board.point(tile)), self.figures

        def shudder(along: float) -> None:
            figures.places[entity] = home + np.array([0.15 * along * np.sin(along * 20 * np.pi), 0])
            figures.size[entity] = 1 + 0.3 * along * (along < 1)

        self._cause = self._end
        self._during(self._cause, seconds, shudder)
        self._hear("roar", self.after.entities.kind[entity] % 5)  # each has its own voice
        self._cause += seconds

    def _rage(self, entity: int, tile: int) -> None:
        self._shudder(entity, tile, _ROAR)
        self._cue(
            partial(self.figures.kinds.put, entity, self.after.entities.kind[entity]),
            partial(self.sparks.ring, tile, theme.DANGER, 8),
            partial(self.sparks.shake, 2),
        )
        self._hear("blast")

    def _throes(self, entity: int, tile: int) -> None:
        self._shudder(entity, tile, _THROES)
        end, sparks = self._cause, self.sparks
        for place, step in enumerate((*self.after.board.steps, 0)):
            self._cause = end - _THROES * (5 - place) / 6
            self._cue(partial(sparks.flare, tile + step, (theme.DANGER, theme.AMBER, theme.WHITE)), sparks.shake)
            self._hear("hit", place)
        self._cause, giant = end, giant_of(self.after.key(entity))
        self._cue(partial(self.figures.shown.put, entity, False), partial(sparks.scatter, tile, giant))
        self._cue(partial(sparks.shake, 3))
        self._hear("topple")

    def _earn(self, event: happened.Earned) -> None:
        if self.after.failed:  # nothing is kept
            return
        if event.chain:
            self._pay.append(event.amount)
            self._paid_for.add(event.entity)
            self._cue(partial(self._count_kill, event.tile))
            if event.nerve and event.tile not in self._nerve and self._watched(event.tile):
                self._nerve.add(event.tile)
                self._cue(partial(self.sparks.caption, event.tile, "Nerve!", 0))
        else:
            self._cue(partial(self.fanfare.pay, event.tile, event.amount))

    def _count_kill(self, tile: int) -> None:
        """Kills are seen in another order than the rules', and it is the fifth to be seen that makes the chain."""
        self.fanfare.pay(tile, self._pay.popleft())
        self.fanfare.count_kill()
        self.speaker.play("kill", self.fanfare.chain - 1)
        if self._watched(tile):
            self.sparks.ring(tile, theme.EMBER, 0.6 + 0.2 * min(self.fanfare.chain, 8))
        if self.fanfare.chain == CHAIN:
            self.speaker.play("chain")
            self.sparks.shake(2)

    def _vanish(self, entity: int, tile: int, slot: int) -> None:
        self.figures.shown[entity] = False
        self.shown.changes += int(self.figures.is_fixture[entity])
        self.sparks.scatter(tile, self.after.key(entity), slot)

    def _resize(self, entity: int, start: float, end: float) -> None:
        def resize(along: float) -> None:
            self.figures.size[entity] = start + (end - start) * along
            self.figures.shown[entity] = self.figures.size[entity] > 0
            self.shown.changes += int(self.figures.is_fixture[entity])

        self._during(self._cause, FADE, resize)

    def _reshape(self, tile: int) -> None:
        x, y = self.before.board.point(tile)
        self.shown.tiles = self.shown.tiles.copy()
        self.shown.tiles[y, x] = self.after.terrain.grid[y, x]
        self.shown.changes += 1

    def _flood(self) -> None:
        self.shown.water = self.after.water
        self.shown.changes += 1
