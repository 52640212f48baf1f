"""Travel and auto-explore, and the fog that they go by."""

from game.nav.fog import FogOfWar
from game.rules.commands import perform
from game.session.travel import Journey, route_to
from tests.scenario import Scenario


def travel(drawing, goal=None, *, dark=False, prepare=lambda state: None, **keys):
    """The scenario once the journey is over, and why it is."""
    scene = Scenario(drawing, **keys)
    state, fog = scene.state, FogOfWar(scene.state.board, dark=dark)
    prepare(state)

    def look():
        fog.look(state.board, [state.entities.tile[explorer] for explorer in state.explorers()])

    look()
    journey = Journey(state, fog, goal and state.board.tile(goal))
    for _ in range(60):
        commands, halt = journey.next_stretch(state)
        for command in commands:
            perform(state, command)
            look()
        if halt or state.outcome:
            return scene, halt
    raise AssertionError(f"still travelling in {scene.picture}")


def test_the_party_gathers_at_the_goal_and_keeps_its_last_turn():
    scene, halt = travel("@@@...............", (14, 0))
    assert (scene.picture, scene.state.round, halt) == ("............@@@...", 3, "You have arrived.")


def test_exploring_digs_opens_the_seals_and_leaves():
    scene, _ = travel("@@....%.....> ###.#####.### ###*#####*###", objective="seals")
    assert scene.state.outcome == "won"


def test_traps_are_leapt_and_a_bed_too_wide_to_leap_ends_the_journey():
    scene, _ = travel("@..^..O....>")
    assert (scene.state.outcome, scene.state.entities.hp[0]) == ("won", scene.state.max_hp(0))
    scene, halt = travel("@..^^^^....>")
    assert (scene.state.round, halt) == (1, "There is no safe way on from here.")


def test_a_lone_pit_is_leapt_and_a_bed_of_them_is_walked_round():
    assert travel("@...O...O..>")[0].state.outcome == "won"
    assert travel("@..OOOOO...> .#########.# ...........#")[0].state.outcome == "won"


def test_a_creature_that_comes_near_stops_the_journey_with_the_turn_unspent():
    scene, halt = travel("@" + "." * 20 + "h.>")
    assert (halt, scene.state.round) == ("A husk is near.", 3)
    scene.move(9, 0)


def test_a_known_creature_that_is_left_behind_does_not():
    assert travel("h.....@...................>")[0].state.outcome == "won"


def test_no_round_is_played_that_would_hurt():
    scene, halt = travel("@.....h....>")
    assert (scene.picture, halt) == ("@.....h....>", "Walking on would get someone hurt.")
    scene, halt = travel("@...................>", rounds=2)
    assert (scene.state.round, scene.state.outcome) == (2, None)


def test_a_chest_stops_only_a_party_that_is_hurt():
    def wound(state):
        state.entities.hp[0] -= 2

    assert travel("@..........$......>")[0].state.outcome == "won"
    assert travel("@..........$......>", prepare=wound)[1] == "A chest is near."


def test_travel_does_not_stop_on_the_stairs_by_accident():
    assert travel("@...>.........", (12, 0))[0].picture == "....>.......@."


BLIND_ALLEY = """
@...............#>
.################.
..................
"""


def test_in_the_dark_it_tries_the_hopeful_way_and_turns_back():
    lit, dark = (travel(BLIND_ALLEY, dark=dark)[0].state for dark in (False, True))
    assert lit.outcome == dark.outcome == "won"
    assert dark.round > lit.round


def test_the_dark_hides_what_is_behind_walls_and_remembers_what_was_seen():
    state = Scenario(BLIND_ALLEY).state
    board, fog = state.board, FogOfWar(state.board, dark=True)
    fog.look(board, [board.tile((0, 0))])
    assert [fog.known[board.tile(point)] for point in ((8, 0), (9, 0), (2, 2), (6, 2))] == [True, False, True, False]
    assert len(route_to(state, fog, 0, board.tile((17, 0)))) == 18  # straight through the unseen wall
    fog.look(board, [board.tile((15, 0))])
    assert (fog.known[board.tile((0, 0))], fog.lit[board.tile((0, 0))]) == (True, False)
    assert len(route_to(state, fog, 0, board.tile((17, 0)))) > 18
