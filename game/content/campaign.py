"""Each act's map, and the floor and the dare at each of its stops. A seed decides them all."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, product
from typing import NamedTuple

from msgspec.structs import replace

from game.content import story
from game.content.arenas import MIRRORS, arena
from game.content.assets import catalog
from game.content.generation.acts import GENTLE, Biome, Difficulty, Step, acts, difficulties
from game.content.generation.floors import floor_from
from game.content.level import Level, kinds_on
from game.nav import Point
from game.rng import Rng
from game.rules.objectives.hold import Hold
from game.rules.objectives.slay import Slay
from game.rules.state import Wave

__all__ = ["GENTLE"]

ACTS = acts()
DIFFICULTIES = tuple(difficulty.about for number, difficulty in difficulties().items() if number != GENTLE)
LANES = 3
FIGHTS = "held", "crossing", "hard", "boss"
_SUITS = 4
_ALARMED = 1, 2, 3, 4  # the rounds after which the Alarm's columns may come
_HUNTERS = {"brood": "moth", "hollow": "stalker"}  # neither can be beaten by standing still behind one trap
_HARD = 1.2  # creatures added to each column


class Stop(NamedTuple):
    act: int  # from 0, as the next two are
    step: int
    lane: int
    kind: str  # one of FIGHTS, "forge" or "scene"
    subject: str  # a recipe, a boss or a scene
    seed: int
    suit: int = 0  # of the dares. Each step has another, so that a way through an act never repeats one.


class Chart(NamedTuple):
    """Three lanes run from the entrance to the boss. Before each step, a bridge joins the middle lane to another."""

    steps: tuple[tuple[Stop, ...], ...]
    bridges: tuple[int, ...]  # that other lane

    def at(self, step: int, lane: int) -> Stop:
        return min(self.steps[step], key=lambda stop: abs(stop.lane - lane))

    def after(self, stop: Stop | None) -> tuple[Stop, ...]:
        """Where the party can go from a stop, or from the entrance."""
        step = stop.step + 1 if stop else 0
        if step == len(self.steps):
            return ()
        if not stop or len(self.steps[stop.step]) == 1 or len(self.steps[step]) == 1:
            return self.steps[step]
        joined = {1, self.bridges[step]}
        return tuple(way for way in self.steps[step] if way.lane == stop.lane or {way.lane, stop.lane} == joined)

    def beyond(self, stop: Stop | None) -> set[Stop]:
        """Everywhere that the party can still get to."""
        return {far for way in self.after(stop) for far in (way, *self.beyond(way))}


@lru_cache(8)
def chart(seed: int, act: int) -> Chart:
    biome, rng = ACTS[act], Rng(seed, "map", act)
    scenes = [key for key, scene in story.scenes().items() if scene.act == biome.name]
    held = cycle(rng.shuffled(biome.held))
    subjects: dict[str, Iterator[str]] = {
        "held": held,
        "hard": held,
        "crossing": cycle(rng.shuffled(biome.crossings)),
        "scene": cycle(rng.shuffled(scenes or story.scenes())),
        "forge": cycle([""]),
        "boss": cycle([biome.boss_for(seed)]),
    }
    steps = []
    for step, column in enumerate(biome.steps):
        kinds = rng.shuffled(column.stops.split())
        lanes = zip(range(LANES) if len(kinds) > 1 else [1], kinds, strict=True)
        decks = subjects | {"held": cycle(rng.shuffled(column.recipes))} if column.recipes else subjects
        suit = (seed + act + step) % _SUITS
        steps.append(
            tuple(Stop(act, step, lane, kind, next(decks[kind]), rng.below(10**6), suit) for lane, kind in lanes)
        )
    first = rng.below(2)  # the bridges change sides, so no lane goes two steps without a fork
    return Chart(tuple(steps), tuple(2 * ((first + step) % 2) for step in range(len(steps))))


@lru_cache(32)
def level_at(stop: Stop, difficulty: int = 0) -> Level:
    act, rng, peril = ACTS[stop.act], Rng(stop.seed, "stop"), difficulties()[difficulty]
    if stop.kind == "boss":
        return arena(stop.subject, stop.seed % MIRRORS, peril)
    peril, step = replace(peril, longer=peril.longer + (_HARD if stop.kind == "hard" else 0)), act.steps[stop.step]
    return floor_of(act, stop.subject, rng.choice(act.layouts_for(stop.subject)), stop.seed, peril, step)


def first_floor(seed: int) -> Level:
    return level_at(chart(seed, 0).steps[0][0])


def floor_of(act: Biome, kind: str, layout: str, seed: int, peril: Difficulty, step: Step | None = None) -> Level:
    if step and step.plain:
        act = replace(act, passes={}, rooms=(), twists=act.twists[:1])
    recipe = act.recipe(kind, layout)
    is_held = catalog().objectives[recipe.objective].rule.is_held
    recipe = peril.applied_to(step.applied_to(recipe, is_held=is_held) if step else recipe, is_held=is_held)
    return replace(floor_from(recipe, seed), name=act.name, scenery=act.scenery)


def _resized(wave: Wave, by: int) -> Wave:
    """With so many more of its commonest creature, or so many fewer. It is never emptied."""
    kept = list(wave.creatures)
    for _ in range(min(-by, kept.count(wave.swarm) - 1)):
        kept.remove(wave.swarm)
    return replace(wave, creatures=(*kept, *[wave.swarm] * by))


def swollen(level: Level, by: int) -> Level:
    return replace(level, waves=tuple(_resized(wave, by) for wave in level.waves))


def alarmed(level: Level, columns: int, length: int) -> Level:
    """Each new column comes where and when the floor is quietest: longer ones would only feed a good build.

    Every second is a pack of hunters, larger than the last. Fewer than none takes the earliest away, so that the floor
    keeps its climax.
    """
    swarms = {wave.nest: wave.swarm for wave in level.waves}
    waves = list(level.waves[max(0, -columns) :])

    def bustle(slot: tuple[int, Point]) -> tuple[int, int]:
        at_once = [wave for wave in waves if wave.round == slot[0]]
        return sum(len(wave.creatures) for wave in at_once if wave.nest == slot[1]), len(at_once)

    for column in range(columns if swarms else 0):
        number, nest = min(product(_ALARMED, swarms), key=bustle)
        pack = (_HUNTERS[catalog().kinds[swarms[nest]].side],) * (2 + column // 2)
        new = pack if column % 2 else (swarms[nest],) * length
        if own := next((wave for wave in waves if (wave.round, wave.nest) == (number, nest)), None):
            waves[waves.index(own)] = replace(own, creatures=new + own.creatures)
        else:
            waves.append(Wave(number, nest, new))
    return replace(level, waves=tuple(sorted(waves, key=lambda wave: wave.round)))


def possible_dares(level: Level) -> list[story.Dare]:
    known = catalog()
    families = {known.kinds[key].side for wave in level.waves for key in wave.creatures}
    rule = known.objectives[level.objective].rule
    place = "boss" if isinstance(rule, Slay) else "held" if rule.is_held else "crossing"
    facts = {place: True, "flood": level.flood, "feud": len(families) > 1}
    facts["rush"] = isinstance(rule, Hold) and rule.rush
    present = kinds_on(level) | {fact for fact in facts if facts[fact]}
    crowd = sum(len(wave.creatures) for wave in level.waves)
    return [dare for dare in story.dares().values() if present.issuperset(dare.needs) and crowd >= dare.crowd]


@lru_cache(32)
def dare_at(stop: Stop, difficulty: int = 0) -> story.Dare | None:
    """The last boss is dare enough, and there would be nothing to buy."""
    if stop.kind == "boss" and stop.act == len(ACTS) - 1:
        return None
    possible, suit = possible_dares(level_at(stop, difficulty)), list(story.dares().values())[stop.suit :: _SUITS]
    dare = Rng(stop.seed, "dare").choice([dare for dare in possible if dare in suit] or possible)
    return replace(dare, pay=round(dare.pay * ACTS[stop.act].prices))
