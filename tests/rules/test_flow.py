"""The five rules."""

from game.rules.events import Bit, Died
from game.rules.lights import landscape
from game.rules.state import Wave
from tests.scenario import Scenario


def test_a_creature_walks_its_speed_toward_the_nearest_light():
    assert Scenario("@.....h......@").end().picture == "@..h.........@"


def test_nearest_is_by_walking_and_not_by_eye():
    assert Scenario("@#h....@ .#.##### ...#####").end().picture == "@#...h.@ .#.##### ...#####"


def test_one_step_by_an_explorer_turns_a_creature_round():
    assert Scenario("@.....h......@").move(11, 0, explorer=1).end().picture == "@........h.@.."


def test_a_first_step_tries_north_east_south_west_and_later_ones_go_straight_on():
    assert Scenario("....@ ..... h....").end().picture == ".h..@ ..... ....."
    assert Scenario("#...@ h....").end().picture == "#...@ ...h."


def test_the_lowest_moves_first_so_a_column_keeps_together():
    assert Scenario("hhh......@").end().picture == "...hhh...@"


def test_a_blocked_creature_takes_another_way_down_or_stays():
    assert Scenario("@h. .h.").end().picture == "@h. h.."
    assert Scenario("@hh").end().picture == "@hh"


def test_with_no_route_a_creature_stays():
    assert Scenario("@#..h").end().picture == "@#..h"


def test_a_creature_bites_after_it_moves():
    assert Scenario("@...h").end().hp(0, 0) == 5


def test_rivals_bite_each_other_only_downhill():
    battle = Scenario("@hd").end()
    assert (battle.hp(0, 0), battle.hp(1, 0), battle.hp(2, 0)) == (5, 1, 2)


def test_press_adds_one_for_each_kin_in_the_queue_up_to_two():
    assert [7 - Scenario("@" + "h" * queue).end().hp(0, 0) for queue in (1, 2, 3, 4)] == [2, 3, 4, 4]


def test_press_counts_the_longest_chain_and_not_the_crowd():
    assert Scenario("#h# @hh #h#").end().of(Bit)[0].press == 1


def test_a_rival_in_the_queue_breaks_the_press():
    assert Scenario("@hdh").end().of(Bit)[0].press == 0


def test_a_pit_takes_one_creature_and_is_then_floor():
    assert Scenario("@....Ohh").end().picture == "@...h..."


def test_spikes_hurt_on_entry_and_break_after_five_uses():
    battle = Scenario("@.......^dddddd").end()
    assert battle.picture == "@.......d......"
    assert [death.cause for death in battle.of(Died)] == ["spikes"] * 5 + ["spent"]


def test_the_water_spreads_two_steps_a_round_from_the_entrance_and_hurts_before_it_spreads():
    battle = Scenario("@.......", flood=2).move(3, 0).end()
    assert battle.picture == "...@...."
    assert battle.end().picture == "~~.@...."
    assert (battle.end().picture, battle.hp(3, 0)) == ("~~~@....", 7)
    assert (battle.end().picture, battle.hp(3, 0)) == ("~~~@~~..", 5)


def test_water_goes_through_a_dug_wall_at_its_usual_pace():
    battle = Scenario("@%.....", flood=1).end(3).act("hands", 1, 0).end()
    assert battle.picture == "@~~...."


def test_water_drowns_creatures_too():
    battle = Scenario("@....... ......rr", flood=1, flood_speed=20).end(2)
    assert {death.cause for death in battle.of(Died)} == {"water"}


def test_the_floor_collapses_after_its_last_round_whatever_is_blocked():
    battle = Scenario("@.", rounds=2).end().act("bellow", 0, 0)
    assert battle.state.outcome is None
    assert battle.end().state.outcome == "lost"


def test_a_new_arrival_waits_for_the_players_turn():
    battle = Scenario("@N", waves=(Wave(1, (1, 0), ("husk",)),)).end()
    assert (battle.picture, battle.hp(0, 0)) == ("@h", 7)


def test_standing_on_a_nest_does_not_block_it():
    battle = Scenario("@N^..", waves=(Wave(1, (1, 0), ("rat", "rat")),)).move(1, 0).end()
    assert battle.picture == "r@^r."


def test_a_wave_stops_at_the_floors_limit():
    battle = Scenario("@#h#N...", max_alive=3, waves=(Wave(1, (4, 0), ("rat",) * 3),)).end()
    assert battle.picture == "@#h#rr.."


def test_a_tied_tile_belongs_where_its_first_downhill_neighbour_leads():
    state = Scenario("@...@").state
    assert state.board.unpad(landscape(state).basins).tolist() == [[0, 0, 1, 1, 1]]


def test_a_loud_light_takes_over_a_quieter_ones_basin():
    state = Scenario("@...@..").act("bellow", 0, 0).act("flare", 0, 0).state
    field = landscape(state)
    assert state.board.unpad(field.heights).tolist() == [[-6, -5, -4, -3, -2, -1, 0]]
    assert not state.board.unpad(field.basins).any()
