"""Many generated floors played by a bot, for measuring balance."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.bots.match import bot_named, play
from game.content.campaign import ACTS, first_floor, floor_of
from game.content.generation.acts import Biome, difficulties
from game.content.generation.recipe import LAYOUT_NAMES
from game.content.level import DEFAULT_PARTY, legend_of, recruit, start_battle
from game.rules.events import Acted, Hurt
from game.rules.state import State
from game.session.balance.estimates import Estimate, average, proportion
from game.session.balance.liveliness import Gain, gain_of


class Trial(Struct, frozen=True, kw_only=True):
    """One floor. Consecutive seeds go through every kind of floor in turn."""

    seed: int
    bot: str
    party: tuple[str, ...] = DEFAULT_PARTY
    without: tuple[str, ...] = ()  # abilities and objects to leave out, to see what they are worth
    first_floor: bool = False
    veterans: bool = False  # everyone has their third ability


class FloorKind(NamedTuple):
    act: Biome
    recipe: str
    layout: str

    @property
    def family(self) -> str:
        return "held" if self.recipe in self.act.held else "crossing"


class FloorResult(NamedTuple):
    groups: tuple[str, ...]  # its family, layout and recipe
    won: bool
    embers: int
    gains: list[Gain]  # for each round
    damage: Counter[str]  # to the party and what it guards, by creature or cause
    dealt: Counter[str]  # to creatures, by cause
    uses: Counter[str]  # by ability


KINDS_OF_FLOOR = [
    FloorKind(act, recipe, layout)
    for act in ACTS
    for recipe in act.held + act.crossings
    for layout in act.layouts_for(recipe)
]
_TRAPS_OF_A_KIND = {"pit": ("deep_pit", "trapdoor")}  # leaving out the first leaves out the others


def start_trial(trial: Trial) -> tuple[tuple[str, ...], State]:
    kind = KINDS_OF_FLOOR[trial.seed * 7 % len(KINDS_OF_FLOOR)]  # a stride, so that a short batch is mixed too
    if trial.first_floor:
        level = first_floor(trial.seed)
    else:
        level = floor_of(kind.act, kind.recipe, kind.layout, trial.seed, difficulties()[0])
    without = {*trial.without, *(other for key in trial.without for other in _TRAPS_OF_A_KIND.get(key, ()))}
    glyphs = "".join(glyph for glyph, key in legend_of(level).items() if key in without)
    level = replace(level, map=level.map.translate(str.maketrans(glyphs, "." * len(glyphs))))
    # By the middle of a run, about one explorer has earned their third ability.
    veteran = -1 if trial.first_floor else trial.seed // len(KINDS_OF_FLOOR) % len(trial.party)
    party = [recruit(key, veteran=trial.veterans or place == veteran) for place, key in enumerate(trial.party)]
    state = start_battle(level, party=party)
    party = [
        replace(one, abilities=tuple(key for key in one.abilities if key not in without)) for one in state.setup.party
    ]
    state.setup = replace(state.setup, party=tuple(party))
    return ("held",) if trial.first_floor else (kind.family, kind.layout, kind.recipe), state


def play_trial(trial: Trial) -> FloorResult:
    groups, state = start_trial(trial)
    before, gains, events = state.copy(), [], []
    for played in play(state, bot_named(trial.bot), trial.seed, state.setup.last_round or 0):
        gains.append(gain_of(before, played.events, state))
        before = state.copy()
        events += played.events
    result = FloorResult(groups, state.outcome == "won", state.embers, gains, Counter(), Counter(), Counter())
    for event in events:
        if isinstance(event, Acted):
            result.uses[event.ability] += 1
        elif isinstance(event, Hurt) and state.kind(event.entity).is_friend:
            result.damage[state.key(event.source) if event.source >= 0 else event.cause] += event.amount
        elif isinstance(event, Hurt) and state.kind(event.entity).is_creature:
            result.dealt[event.cause] += event.amount
    return result


class Report(Struct):
    played: int
    won: int
    win_rate: Estimate
    live_rounds: Estimate  # a share of rounds
    live_late_rounds: Estimate  # of those in the second half of their floor
    earned_chains: Estimate  # a share of floors
    embers: Estimate
    hp_lost: Estimate
    rounds: Estimate
    by_kind: dict[str, Estimate]  # win rate for each family of floor, layout and recipe
    damage_taken: dict[str, Estimate]  # a floor, by source
    damage_dealt: dict[str, Estimate]
    ability_uses: dict[str, Estimate]


def report(results: Sequence[FloorResult]) -> Report:
    def each_floor(counters: list[Counter[str]]) -> dict[str, Estimate]:
        keys = sum(counters, Counter[str]()).most_common()
        return {key: average([counter[key] for counter in counters]) for key, _ in keys}

    kinds = dict.fromkeys(["held", "crossing", *LAYOUT_NAMES, *(kind.recipe for kind in KINDS_OF_FLOOR)])
    groups = {kind: [one.won for one in results if kind in one.groups] for kind in kinds}
    live = [gain.is_live for one in results for gain in one.gains]
    late = [gain.is_live for one in results for gain in one.gains[len(one.gains) // 2 :]]
    chains = sum(any(gain.is_earned_chain for gain in one.gains) for one in results)
    won = sum(result.won for result in results)
    return Report(
        played=len(results),
        won=won,
        win_rate=proportion(won, len(results)),
        live_rounds=proportion(sum(live), len(live)),
        live_late_rounds=proportion(sum(late), len(late)),
        earned_chains=proportion(chains, len(results)),
        embers=average([result.embers for result in results]),
        hp_lost=average([result.damage.total() for result in results]),
        rounds=average([len(result.gains) for result in results]),
        by_kind={kind: proportion(sum(wins), len(wins)) for kind, wins in groups.items() if wins},
        damage_taken=each_floor([result.damage for result in results]),
        damage_dealt=each_floor([result.dealt for result in results]),
        ability_uses=each_floor([result.uses for result in results]),
    )
