from msgspec.structs import replace

from game.content import story
from game.session.run.records import Records
from game.session.run.summary import Terms
from tests.session.run.runs import begin


def scored(points, **changes):
    active = begin()
    active.close()
    return replace(active.summary, points={"embers": points}, **changes)


def test_a_best_score_belongs_to_a_party_in_any_order_at_one_peril_and_length():
    usual = scored(100)
    others = [
        scored(300, party=usual.party[::-1]),
        scored(900, terms=Terms(seed=1, difficulty=1)),
        scored(800, terms=Terms(seed=1, quick=True)),
        scored(700, party=(replace(usual.party[0], kind="shade"), *usual.party[1:])),
    ]
    records = Records([usual, *others])
    assert records.best(Terms(seed=77), usual.classes).score == 300
    assert [run.score for run in records.bests()] == [900, 800, 700, 300]


def test_a_feat_is_done_in_one_run_and_not_with_mods_or_the_planner():
    kit = story.kits()["purse"]
    near, done = (scored(50, deeds={kit.deed: count}) for count in (kit.least - 1, kit.least))
    records = Records([near, near, replace(done, assisted=True), replace(done, mods=("slugs",))])
    assert (records.is_open("purse"), records.progress("purse")) == (False, kit.least - 1)
    assert Records([done]).is_open("purse")
    assert not Records([done]).before(done).is_open("purse")
