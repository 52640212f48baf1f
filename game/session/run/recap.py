"""A run's summary, drawn from its record."""

from collections.abc import Sequence

from game.content import campaign
from game.content.assets import catalog
from game.rules.catalog import Catalog
from game.rules.state import Member
from game.session.run.model import Run, Visit
from game.session.run.record import Fall
from game.session.run.summary import WHY_LOST, Explorer, Loss, Place, Summary


def _loss(fall: Fall, floor: int, party: Sequence[Member], known: Catalog) -> Loss:
    killer, charge = known.kinds.get(fall.killer), known.kinds.get(fall.lost)
    creature = killer if killer and killer.is_creature else None
    return Loss(
        floor=floor,
        round=fall.round,
        cause=fall.cause,
        explorer="" if fall.explorer is None else party[fall.explorer].name,
        charge=charge.name if charge and fall.explorer is None else "",
        killer=creature.name if creature else "",
        boss=bool(creature and creature.boss),
    )


def fate(fall: Fall, party: Sequence[Member], known: Catalog) -> str:
    return _loss(fall, 0, party, known).fate


def _reason(falls: Sequence[Fall], party: Sequence[Member]) -> str:
    return "nobody-out" if sum(fall.explorer is not None for fall in falls) == len(party) else "no-candle"


def why_lost(falls: Sequence[Fall], party: Sequence[Member]) -> str:
    """Given the falls on the floor where it happened."""
    return WHY_LOST[_reason(falls, party)]


def place(seed: int, depth: int) -> Place:
    act = campaign.act_of(depth)
    return Place(catalog().kinds[act.boss_for(seed)].name, lair=True) if campaign.is_boss(depth) else Place(act.name)


def summarise(run: Run, visits: tuple[Visit, ...], began: str) -> Summary:
    abilities, relics = run.catalog.abilities, run.catalog.relics
    return Summary(
        terms=run.terms,
        began=began,
        result=run.result,
        floor=run.depth + 1,
        floors=run.floors,
        place=place(run.terms.seed, run.depth),
        why_lost=_reason(visits[-1].toll.falls, run.party) if run.result == "lost" else "",
        party=tuple(
            Explorer(member.kind, member.name, tuple(abilities[key].name for key in member.abilities[1:]))
            for member in run.party
        ),
        relics=tuple(relics[key].name for key in run.relics),
        candles=run.candles,
        most_candles=run.most_candles,
        embers=run.embers,
        assisted=run.assisted,
        mods=run.mods,
        rounds=sum(len(visit.rounds) for visit in visits),
        kills=sum(visit.toll.kills for visit in visits),
        losses=tuple(
            _loss(fall, floor, visit.party, run.tables[visit.tables].catalog)
            for floor, visit in enumerate(visits, 1)
            for fall in visit.toll.falls
        ),
    )
