"""A run's summary, drawn from its record."""

from collections.abc import Sequence

from game.content import campaign
from game.rules.catalog import Catalog
from game.rules.state import Member
from game.session.run.model import Run
from game.session.run.record import Fall, total
from game.session.run.summary import Explorer, Loss, Place, Summary
from game.session.run.visit import Visit

POINTS = {"embers": 10, "floors": 50, "dares": 50, "hard floors": 150, "bosses": 300, "Candles left": 150}
_MOST_FROM_A_BOSS = 50  # embers that score, or the seed that drew a horde would hold every record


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


def place(run: Run) -> Place:
    if not run.ways:
        level = run.entered.level if run.entered else run.visits[-1].level
        if boss := run.catalog.kinds.get(level.objective):
            return Place(boss.name, lair=True)
    return Place(campaign.ACTS[run.act].name)


def deeds_of(visits: Sequence[Visit]) -> dict[str, int]:
    cleared = [visit.cleared for visit in visits if visit.cleared]
    beaten = {f"beat {visit.level.objective}": 1 for visit in visits if visit.cleared == "boss"}
    return (
        total([visit.toll for visit in visits]).deeds
        | beaten
        | {
            "floors": len(cleared),
            "hard floors": cleared.count("hard"),
            "bosses": cleared.count("boss"),
            "dares": sum(visit.dared for visit in visits),
            "embers": sum(visit.paid for visit in visits),
        }
    )


def points_of(run: Run) -> dict[str, int]:
    """Spending costs no points, so there is never a reason to hoard."""
    deeds = deeds_of(run.visits) | {"Candles left": run.candles if run.result == "won" else 0}
    deeds["embers"] -= sum(max(0, visit.paid - _MOST_FROM_A_BOSS) for visit in run.visits if visit.cleared == "boss")
    return {deed: worth * deeds[deed] for deed, worth in POINTS.items()}


def summarise(run: Run, visits: tuple[Visit, ...], began: str) -> Summary:
    abilities, relics = run.catalog.abilities, run.catalog.relics
    return Summary(
        terms=run.terms,
        began=began,
        result=run.result,
        floor=run.floor,
        place=place(run),
        why_lost="no-candle" if run.result == "lost" else "",
        party=tuple(
            Explorer(member.kind, member.name, tuple(abilities[key].name for key in member.abilities[1:]))
            for member in run.party
        ),
        relics=tuple(relics[key].name for key in run.catalog.with_crowns(run.relics)),
        candles=run.candles,
        most_candles=run.most_candles,
        embers=sum(visit.paid for visit in visits),
        points=points_of(run),
        deeds=deeds_of(visits),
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
