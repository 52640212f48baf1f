"""The forge, scenes and kits."""

import pytest
from msgspec.structs import replace

from game.content import campaign, story
from game.content.assets import catalog
from game.content.story import Deal, Reward, Scene
from game.rng import Rng
from game.session.balance import steward
from game.session.balance.runs import advance
from game.session.run import deals
from game.session.run.deals import Holdings
from game.session.run.model import Run
from game.session.run.summary import Terms
from tests.session.run.runs import party


def on_the_map(embers=0, **terms):
    run = Run.begin(Terms(**{"seed": 3} | terms), party())
    run.choose(0)
    run.embers += embers
    return run


def at_the_forge(embers, **terms):
    run = on_the_map(embers, **terms)
    run.trail = (1,) * 4
    run.go(run.ways[0])
    return run


def take(run, **deal):
    run.scene = Scene(title="", sprite="", text="", deals=(run.holdings.offered(Deal(**deal), Rng(0)),))
    run.choose(0)


def test_a_ware_costs_its_price_and_is_sold_once():
    run = at_the_forge(100)
    ware = run.forge.wares[0]
    run.buy(0)
    assert (run.embers, run.relics, run.can_buy(0)) == (100 - deals.PRICES["common"], (ware.gains[0].key,), False)


def test_each_relic_bought_makes_the_next_dearer_at_once_and_a_lesson_does_not():
    run = at_the_forge(100)
    run.buy(3)
    assert [-ware.embers for ware in run.forge.wares[:3]] == [40, 40, 54]
    others = run.forge.wares[3:]
    run.buy(0)
    assert ([-ware.embers for ware in run.forge.wares[1:3]], run.forge.wares[3:]) == ([56, 76], others)
    run.restock()
    assert run.forge.wares[0].embers == -56


def test_nothing_is_sold_on_credit_nor_mending_to_the_unhurt():
    run = at_the_forge(-deals.MENDING.embers)
    dearer = [number for number, ware in enumerate(run.forge.wares) if -ware.embers > run.embers]
    assert dearer and not any(map(run.can_buy, [*dearer, run.forge.wares.index(deals.MENDING)]))
    run.party = tuple(replace(member, hp=2) for member in run.party)
    run.buy(run.forge.wares.index(deals.MENDING))
    assert (run.embers, [member.hp for member in run.party]) == (0, [5, 5, 5])


def test_new_wares_are_other_ones_and_dearer_each_time_and_bring_no_second_candle():
    run = at_the_forge(100)
    run.buy(run.forge.wares.index(deals.CANDLE))
    for cost in deals.RESTOCKING, 2 * deals.RESTOCKING:
        before, embers = set(run.forge.wares[:2]), run.embers
        run.restock()
        assert (before & set(run.forge.wares), embers - run.embers) == (set(), cost)
    assert (run.candles, run.can_buy(run.forge.wares.index(deals.CANDLE))) == (4, False)


def test_each_candle_bought_doubles_the_price_at_the_next_forge():
    run = at_the_forge(100)
    run.buy(run.forge.wares.index(deals.CANDLE))
    run.trail = run.trail[:-1]
    run.leave_forge()
    run.go(run.ways[0])
    assert [ware.embers for ware in run.forge.wares if ware.candles] == [2 * deals.CANDLE.embers]


@pytest.mark.parametrize(("alarm", "price"), [(-2, 20), (0, 36), (3, 85), (8, 360)])
def test_a_candles_price_follows_the_alarm(alarm, price):
    wares = at_the_forge(0).smith.opened((), 0, alarm).wares
    assert [-ware.embers for ware in wares if ware.candles] == [price]


def test_a_forge_does_not_open_with_what_was_passed_over_at_the_last():
    for seed in range(10):
        run = at_the_forge(0, seed=seed)
        wares, run.trail = run.forge.wares[:3], run.trail[:-1]
        run.leave_forge()
        run.go(next(stop for stop in run.ways if stop.kind == "forge"))
        assert not set(wares) & set(run.forge.wares)


def test_the_forge_always_has_more_of_a_build_that_is_held():
    relics = catalog().relics
    for seed in range(20):
        (ware, *_) = Holdings(catalog(), party(), ("mirror",)).stock(Rng(seed), ())
        assert relics[ware.gains[0].key].build == relics["mirror"].build


def test_a_shrines_relics_are_not_sold_when_only_the_last_boss_is_left():
    def builds(**terms):
        forges = (at_the_forge(0, seed=seed, **terms).forge for seed in range(12))
        return {catalog().relics[ware.gains[0].key].build for forge in forges for ware in forge.wares[:3]}

    assert builds() - builds(quick=True) == {"shrine"}


def test_no_way_through_an_act_has_one_dare_twice():
    for seed in range(3):
        steps = [[stop for stop in step if stop.kind in ("held", "hard")] for step in campaign.chart(seed, 1).steps]
        dares = [name for step in steps for name in {campaign.dare_at(stop).name for stop in step}]
        assert len(dares) == len(set(dares)) >= 3


def test_the_third_peril_raises_prices():
    usual, dear = (at_the_forge(0, difficulty=level).forge.wares[0].embers for level in (2, 3))
    assert (usual, dear) == (-deals.PRICES["common"], -round(deals.PRICES["common"] * 1.33))


def test_everything_but_the_bosses_prizes_can_be_bought_and_nothing_twice():
    run, bought = on_the_map(10**6), []
    while wares := run.holdings.stock(Rng(len(bought)), ()):
        bought.append(wares[0])
        take(run, gains=wares[0].gains)
    assert len(set(bought)) == len(bought)
    assert set(run.relics) == {key for key, relic in catalog().relics.items() if not relic.prize}
    assert [len(member.abilities) for member in run.party] == [4, 4, 4]


def test_an_upgrade_keeps_its_place_and_waits_for_its_ability():
    def taught(key):
        return deals.changed_by(Deal(gains=(Reward(key, 0),)), 0, party()[0], catalog())

    assert taught("slam").abilities == ("hands", "slam", "bellow")
    assert Reward("switch", 0) not in Holdings(catalog(), party(), ()).pool("upgrade")
    assert Reward("switch", 0) in Holdings(catalog(), [taught("trade")], ()).pool("upgrade")


@pytest.mark.parametrize("key", story.scenes())
def test_a_party_with_nothing_can_leave_every_scene_and_a_rich_one_has_every_choice(key):
    poor, rich, scene = on_the_map(), on_the_map(100), story.scenes()[key]
    poor.candles, poor.party = 0, tuple(replace(member, hp=1, max_hp=1) for member in poor.party)
    assert any(poor.can_afford(deal) and not (deal.draws or deal.pawns) for deal in scene.deals)
    take(rich, draws=("common",))
    assert all(rich.can_afford(rich.holdings.offered(deal, Rng(0))) and deal.after for deal in scene.deals)
    assert 2 <= len(scene.deals) <= 3


def test_no_deal_kills():
    run = on_the_map()
    assert (run.lacks(Deal(health=-5)), run.lacks(Deal(health=-6)), run.lacks(Deal(vigour=-6))) == (
        "",
        "health",
        "health",
    )


def test_a_relic_is_pawned_only_by_those_who_have_one():
    run = on_the_map()
    assert run.holdings.offered(Deal(pawns=True), Rng(0)) is None
    take(run, draws=("common",))
    take(run, pawns=True, candles=2)
    assert (run.relics, run.candles, run.most_candles) == ((), 5, 5)


@pytest.mark.parametrize("swell", [-1, 2])
def test_a_swell_changes_every_wave_of_the_next_floor_only(swell):
    run = on_the_map()
    near, far = run.ways[0], run.chart.steps[2][0]
    usual = run.floor_at(near), run.floor_at(far)
    take(run, swell=swell)
    assert run.floor_at(far) == usual[1]
    waves = run.go(near).state.setup.waves
    assert [len(wave.creatures) for wave in waves] == [len(wave.creatures) + swell for wave in usual[0].level.waves]
    assert run.swell == 0


def test_the_forge_never_sells_the_prize_of_a_hard_floor_that_is_ahead():
    for seed in range(30):
        run = on_the_map(10**4, seed=seed)
        forge = next(stop for stop in run.chart.steps[1] if stop.kind == "forge")
        run.trail = (forge.lane,)
        run.go(forge)
        prizes = {run._prize_at(stop) for stop in run.chart.beyond(forge) if stop.kind == "hard"}
        for _ in range(5):
            assert not prizes & {gain for ware in run.forge.wares for gain in ware.gains}
            run.restock()


@pytest.mark.parametrize("key", story.kits())
def test_a_kit_is_different_and_no_stronger_at_the_forges_prices(key):
    plain, run = on_the_map(), on_the_map(kit=key)
    deal, sorts = story.kits()[key].deal, [*story.kits()[key].deal.draws]
    sorts += ["rare" if catalog().relics[gain.key].prize else run.holdings.sort_of(gain) for gain in deal.gains]
    (candle,) = (-ware.embers for ware in at_the_forge(0, kit=key).forge.wares if ware.candles)
    assert deal.embers + candle * (deal.candles + deal.vigour) + sum(map(deals.PRICES.get, sorts)) <= 0
    assert run.candles == plain.candles + deal.candles
    assert (run.party, run.relics, run.embers) != (plain.party, plain.relics, plain.embers)


def test_a_bot_spends_at_the_forge_unless_it_is_a_miser():
    for spends in True, False:
        run = at_the_forge(60)
        while run.forge:
            advance(run, None, None, spends=spends)
        assert run.embers < deals.PRICES["common"] if spends else run.embers == 60


def test_a_bot_takes_a_hard_floor_when_well_and_shuns_it_when_hurt():
    def chosen(seed, health):
        run = on_the_map(seed=seed)
        run.trail, run.party = (1,) * 3, tuple(replace(member, hp=health or member.hp) for member in run.party)
        return steward.way(run, spends=True).kind

    seeds = [seed for seed in range(20) if campaign.chart(seed, 0).at(3, 1).kind == "hard"]
    assert ({chosen(seed, None) for seed in seeds}, "hard" in {chosen(seed, 1) for seed in seeds}) == ({"hard"}, False)
