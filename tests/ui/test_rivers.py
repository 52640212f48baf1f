"""Rivers: how creatures are grouped, what is said of them, and where it is said."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from game.bots.players import PLAYERS
from game.content.assets import catalog
from game.content.generation.acts import acts
from game.content.generation.floors import floor_from, generate_floor
from game.content.level import Level, start_battle
from game.rng import Rng
from game.rules.commands import Act, EndTurn, Move, legal_moves, perform
from game.rules.components import BITE, SPEED
from game.rules.embers import NERVE
from game.rules.events import Died, Earned, Hurt
from game.rules.snapshot import digest
from game.rules.state import Wave
from game.rules.terrain import WALL
from game.ui.battle import BattleScreen, outcomes, rush, steering, takings, waves, words
from game.ui.battle.flare import flarer
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import rivers_of
from tests.ui.test_battle import begin, tile

FLOORS = [(seed, layout) for seed in range(2) for layout in ("hall", "warren", "maze")]


def outlook_of(drawing, **keys):
    return Outlook(start_battle(Level(map=drawing.replace(" ", "\n") + "\n", **keys)))


def said(outlook):
    return [(label.title, label.figure) for label in outcomes.labels(outlook)]


def rounds_of(level):
    state = start_battle(level)
    while not state.outcome:
        yield state.copy()
        perform(state, EndTurn())


def test_a_column_is_one_river_whose_head_stops_at_the_trap():
    outlook = outlook_of("@.....8rrrr")
    (river,), point = rivers_of(outlook), outlook.state.board.point
    assert (river.count, river.kind, [*map(point, river.head)]) == (4, "rat", [(7, 0), (6, 0)])
    assert said(outlook) == [("3 fall in", "+3")]


def test_columns_that_meet_only_at_their_light_are_two_rivers():
    outlook = outlook_of("rr.@..rrr")
    assert sorted(river.count for river in rivers_of(outlook)) == [2, 3]


def test_a_queue_that_cannot_move_is_still_one_river():
    outlook = outlook_of("@rrr")
    (river,), point = rivers_of(outlook), outlook.state.board.point
    assert (river.count, [*map(point, river.head)], said(outlook)) == (3, [(1, 0), (0, 0)], [("Warden", "−3")])


def test_a_column_across_a_ridge_is_a_river_for_each_light():
    outlook = outlook_of("@......rrrr......@")
    assert [(river.slot, river.count) for river in rivers_of(outlook)] == [(0, 2), (1, 2)]


def test_a_crowd_is_counted_by_light():
    outlook = outlook_of("@.8" + "r" * 80 + "...@")
    assert sum(river.count for river in rivers_of(outlook)) == 80
    assert [len(river.deaths) for river in rivers_of(outlook)] == [3, 0]


@pytest.mark.parametrize(("seed", "layout"), FLOORS)
def test_rivers_labels_and_rows_agree_with_the_round_that_follows(seed, layout):
    for state in rounds_of(generate_floor(seed, layout)):
        outlook, after = Outlook(state), state.copy()
        events = perform(after, EndTurn())
        members = [one for river in rivers_of(outlook) for one in river.paths]
        assert sorted(members) == sorted(outlook.forecast.flow.entities.tolist())
        stops = {tile: kind for river in rivers_of(outlook) for tile, kind in river.stops.items()}
        assert stops == {after.entities.tile[one]: after.key(one) for one in members if after.entities.tile[one]}
        harm = Counter()
        for event in events:
            if isinstance(event, Hurt) and after.kind(event.entity).is_friend:
                harm[event.entity] += event.amount
        assert sum((river.harm for river in rivers_of(outlook)), Counter()) == +harm
        dead = [event for event in events if isinstance(event, Died) and after.kind(event.entity).is_creature]
        assert sum(len(river.deaths) for river in rivers_of(outlook)) == len(dead)
        rows = outcomes.rows(outlook)
        assert sum(row.embers for row in rows) == sum(
            1 + one.nerve for one in events if isinstance(one, Earned) and one.chain
        )
        labelled = {label.tile for label in outcomes.labels(outlook) if label.tone == "harm"}
        assert labelled == {state.entities.tile[friend] for friend in +harm}


@pytest.mark.parametrize(("seed", "layout"), FLOORS)
def test_signs_keep_off_the_floor_and_each_other_and_no_harm_or_wave_is_left_out(window, seed, layout):
    battle = window.show(BattleScreen(window.app, generate_floor(seed, layout)))
    camera = battle.view.camera
    while not battle.state.outcome:
        window.app.frame(0)
        state, places = battle.state, [place for _, place in battle.view.layer.signs.placed]
        floor = [camera.square((x, y)) for y, x in np.argwhere(state.terrain.grid != WALL).tolist()]
        hurt = [
            state.board.point(state.entities.tile[one]) for one in battle.outlook.friends if battle.outlook.damage[one]
        ]
        on_walls = [place for place in places if not any(camera.square(at).collidepoint(place.center) for at in hurt)]
        assert all(place.collidelist(floor) < 0 and camera.area.contains(place) for place in on_walls)
        assert not any(one.colliderect(other) for one, other in combinations(places, 2))
        harms = [label for label in outcomes.labels(battle.outlook) if label.tone == "harm"]
        assert len(places) >= len(harms) + sum(bool(waves.coming_from(state, nest)) for nest in waves.nests(state))
        battle.battle.do(EndTurn())


def test_a_fork_is_marked_only_where_the_other_way_ends_differently():
    def forks(drawing):
        outlook = outlook_of(drawing)
        return [outlook.state.board.point(fork.end) for fork in steering.forks(outlook, rivers_of(outlook)[0])]

    assert forks("@.. .#. ..r") == []
    assert forks("@.. O#. ..r") == [(1, 2)]
    assert forks("@..r..@") == [(2, 0)]


def test_a_tile_says_how_many_it_would_draw_and_whether_that_takes_flare():
    outlook = outlook_of("@.......rr.....@")
    state = outlook.state
    pulls = {state.board.point(at)[0]: pull for at, pull in steering.pulls(outlook, 0).items()}
    assert (pulls[1], pulls[3]) == ((0, 2), (1, 2))
    for move in legal_moves(state, 0):
        assert Outlook(state, move).chasers[0] >= pulls[move.to[0]].plain
    assert steering.needs(outlook, state.body_at[state.board.tile((9, 0))]) == [(0, 4)]


def test_a_held_floors_last_wave_is_promised_only_if_it_is_stoked():
    state = start_battle(generate_floor(0, "hall"))
    last = [wave for wave in state.setup.waves if wave.round == state.setup.last_round]
    assert {waves.when(state, wave) for wave in last} == {"Overtime"}
    state.round = state.setup.last_round
    perform(state, Act(0, "stoke", state.board.point(state.entities.tile[0])))
    assert {waves.when(state, wave) for wave in last} == {"Next"}


def test_a_preview_leaves_the_real_figures_and_end_turn_as_they_are(window):
    battle = begin(window, "..O.h... .######. .######. .....@..")

    def end_turn():
        return window.picture().subsurface(window.find("end turn").rect).copy().get_buffer().raw

    before, places = end_turn(), battle.view.layer.figures.places.tolist()
    window.hover(tile(window, 1, 3))
    assert (battle.outlook.kills, battle.prompt()) == (1, "Preview: Warden has not moved. Click, or Enter, to do it.")
    assert (end_turn(), battle.view.layer.figures.places.tolist()) == (before, places)


def test_flare_is_handed_over_and_taken_back_without_losing_a_move(window):
    battle = begin(window, "@.......rr.....@")
    window.press("F")
    battle.do(Move(0, (1, 0)))
    battle.select(1)
    window.wait(1)
    window.hover("flare")
    assert (flarer(battle.state), flarer(battle.outlook.planned)) == (0, 1)
    window.press("F")
    assert battle.battle.commands == [Move(0, (1, 0)), Act(1, "flare", (15, 0))]
    window.press("F")
    moved = start_battle(battle.level)
    perform(moved, Move(0, (1, 0)))
    assert digest(battle.state) == digest(moved)


def test_a_chain_climbs_in_pitch_and_its_embers_all_reach_the_counter(window, monkeypatch):
    heard = []
    monkeypatch.setattr(window.app.speaker, "play", lambda name, degree=0: heard.append((name, degree)))
    battle = begin(window, "rrr8..@..8rrr ############# h############")
    window.press("Space")
    assert (battle.state.embers, battle.view.fanfare.unpaid) == (12, 12)
    window.wait(3, step=0.05)
    assert [degree for name, degree in heard if name == "kill"] == [0, 1, 2, 3, 4, 5]
    assert (heard.count(("chain", 0)), battle.view.fanfare.unpaid) == (1, 0)


def test_a_bite_shows_its_press_and_whether_its_victim_is_merely_in_the_way():
    state = outlook_of("rrr.Y.@", objective="hold").state
    plain, flared = Outlook(state), Outlook(state, Act(0, "flare", (6, 0)))
    assert [(row.text, row.detail) for row in outcomes.rows(plain)] == [("Shrine", "bitten by 3 creatures")]
    assert said(flared) == [("In the way", "−3")]
    assert [row.text for row in outcomes.rows(flared)] == ["Shrine in the way"]


def test_the_ledger_gives_a_bite_in_full_though_it_is_more_than_the_health_left():
    state = outlook_of("@rrr").state
    state.entities.hp[0] = 1
    assert [(row.text, row.harm) for row in outcomes.rows(Outlook(state))] == [("Warden falls", 3)]


def test_next_rounds_harm_is_foretold_and_then_done():
    outlook = outlook_of("@" + "." * (catalog().kinds["rat"].speed + 1) + "rr")
    assert not outlook.damage[0]
    assert outlook.menaced == {0: Outlook(outlook.forecast.after).damage[0]} != {0: 0}


def test_nerve_is_on_the_label_and_has_a_row():
    outlook = outlook_of("@8.rr")
    assert [(label.figure, label.has_nerve) for label in outcomes.labels(outlook)] == [(f"+{2 + 2 * NERVE}", True)]
    assert [row.embers for row in outcomes.rows(outlook)] == [2, 2 * NERVE]


@pytest.mark.parametrize("seed", range(3))
def test_the_rush_that_is_foretold_is_the_one_that_comes_if_nothing_more_dies(seed):
    level = generate_floor(seed, "hall")
    state = start_battle(replace(level, objective="hold", rounds=2, map=level.map.replace("V", "Y")))
    state.entities.table[BITE] = state.entities.table[SPEED] = 0
    foretold = rush.rush_of(Outlook(state.copy()))
    perform(state, EndTurn())
    last = Outlook(state)
    assert foretold.creatures - last.kills == last.forecast.after.creature_count()
    assert rush.rush_of(last).harm == rush.taken(last, state.guarded()[0], in_full=True) > 0


def test_a_rush_that_fells_one_of_two_shrines_gives_each_its_own_harm():
    state = outlook_of("Y@Y#rrrrrrrr", objective="hold", rounds=1).state
    state.entities.hp[state.guarded()[0]] = 2
    rows = [(row.text.split()[2], row.harm) for row in outcomes.rows(Outlook(state)) if row.harm]
    assert rows == [("fells", 2), ("hits", 2)]


def test_a_boulder_that_will_be_gnawed_away_says_so():
    boulder = catalog().kinds["boulder"]
    outlook = outlook_of("@.." + boulder.glyph + "r" * boulder.hp)
    assert said(outlook) == [("Boulder", "Breaks")]
    assert "Boulder is gnawed away" in [row.text for row in outcomes.asides(outlook)]


def test_healing_at_end_turn_has_a_row():
    state = start_battle(Level(map="r.@.r\n"), relics=["gullet"])
    assert "Warden heals 1" in [row.text for row in outcomes.asides(Outlook(state, Act(0, "flare", (2, 0))))]


def test_a_hoard_has_a_row():
    state = outlook_of("@E#r").state
    assert ("Warden loots", 12) in [(row.text, row.embers) for row in outcomes.rows(Outlook(state, Move(0, (1, 0))))]


@pytest.mark.parametrize(("seed", "layout"), FLOORS)
def test_a_short_ledger_keeps_its_sums_and_names_everyone_who_is_hurt(seed, layout):
    state = start_battle(generate_floor(seed, layout))
    while not state.outcome:
        outlook = Outlook(state.copy())
        whole = outcomes.rows(outlook)
        for fitting in 1, 2, 3:
            short = outcomes.condensed(outlook, fitting)
            assert sum(row.embers for row in short) == sum(row.embers for row in whole)
            assert sum(row.harm for row in short) == sum(row.harm for row in whole)
            named = " ".join(row.text for row in short if row.harm)
            assert all(words.name_of(outlook.state, one) in named for one in outlook.friends if outlook.damage[one])
        perform(state, EndTurn())


def test_flare_goes_to_whoever_just_finished_or_whose_button_is_pressed(window):
    battle = window.show(BattleScreen(window.app, Level(map="@.r.......@\n")))
    assert battle.do(Move(0, (1, 0)))
    assert battle.do(Act(0, "bellow", (1, 0)))
    window.press("F")
    assert flarer(battle.state) == 0
    window.wait(2)
    window.hover("flare 1")
    assert (flarer(battle.state), flarer(battle.outlook.planned)) == (0, 1)
    window.click("flare 1")
    assert flarer(battle.state) == 1


def sum_of(reckoning):
    if reckoning.endswith(", already paid"):
        return 0
    kills, times = re.match(r"(\d+) [a-z ]+(?:× (\d))?", reckoning).groups(1)
    return int(kills) * int(times) + sum(
        int(term.replace("− ", "-")) for term in re.findall(r"(?:− |(?<=\+ ))\d+", reckoning)
    )


@pytest.mark.parametrize("kind", ["shrine", "purge", "offering"])
def test_the_ledgers_sum_comes_to_its_total(kind):
    state = start_battle(
        floor_from(acts()[0].recipe(kind, "hall"), 3),
        relics=[key for key, one in catalog().relics.items() if one.build == "shrine"],
    )
    totals = []
    while not state.outcome:
        for command in [*PLAYERS["greedy"](state.copy(), Rng(0)), EndTurn()]:
            for outlook in Outlook(state), Outlook(state, None if command == EndTurn() else command):
                if not (outlook.fails or state.outcome):
                    totals.append(outlook.embers)
                    assert sum_of(takings.reckoning(outlook)) == outlook.embers
            if not state.outcome:
                perform(state, command)
    assert max(totals) > 0


def test_a_wound_with_two_causes_gives_the_share_of_each():
    outlook = Outlook(outlook_of(".@d", party=("sapper",)).state, Act(0, "keg", (0, 0)))
    assert sorted(outcomes.rows(outlook)[0].detail.split(", ")) == ["2 from bites", "3 from the Keg"]


def test_a_newcomer_that_a_crowded_nest_sends_far_out_is_pointed_out():
    outlook = outlook_of("Nhhhhh...#@", waves=(Wave(1, (0, 0), ("rat", "rat")),))
    near, far = waves.arrivals(outlook)
    assert (list(map(outlook.state.board.point, (near, far))), waves.far_arrivals(outlook)) == ([(0, 0), (6, 0)], [far])
