"""A hint's words."""

from game.content.level import start_battle
from game.content.shipped import shipped, stored_solution
from game.rules.commands import Act, EndTurn, Move
from game.session.scripts import lessons
from game.ui.battle import advice


def test_a_hint_names_the_flare_to_come_and_what_the_turn_achieves():
    lesson = next(lesson for lesson in lessons() if lesson.level.name == "Embers")
    state, turn = lesson.start(), [*lesson.turns[0].solution, EndTurn()]
    assert advice.steps(state, turn) == "move Warden to the ring; Sapper will Flare"
    assert advice.steps(state, [Act(1, "flare", (14, 6)), EndTurn()]) == "Sapper uses Flare"
    assert advice.gain(state, turn) == "This turn kills 8 for 16 embers, saves 8 health and wins."


def test_a_quiet_turn_is_said_to_set_up_the_next():
    state, turn = start_battle(shipped()["04-skittles"]), stored_solution("04-skittles")[:2]
    assert turn == [Move(0, (2, 3)), EndTurn()]
    assert advice.gain(state, turn) == "This turn sets up the next."
