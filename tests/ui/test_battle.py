"""The battle screen, through real input events."""

import pygame
import pytest

from game.content.assets import catalog
from game.content.generation.floors import generate_floor, maze_floor
from game.content.level import Level, start_battle
from game.content.shipped import shipped
from game.rules.commands import Act, Move
from game.rules.snapshot import digest
from game.session.battle import Battle
from game.session.modes.mode import Mode
from game.ui.battle import BattleScreen
from game.ui.battle.board.brush import Brush
from game.ui.battle.board.links import draw_links
from game.ui.battle.ending import Ending
from game.ui.shell.sound import RECIPES, Speaker
from game.ui.title import TitleScreen
from tests.mouse.programs import eventually


def begin(window, drawing, **keys):
    window.show(TitleScreen(window.app))
    return window.show(BattleScreen(window.app, Level(map=drawing.replace(" ", "\n") + "\n", **keys)))


def tile(window, x, y):
    return window.canvas.units(window.screen.view.camera.middle((x, y)))


def test_a_battle_is_won_by_mouse_alone(window):
    battle = begin(window, "@.%*.> ###### h....O", objective="seals")
    for target in (1, 0), (2, 0), "End Turn", (2, 0), (3, 0), "End Turn", (5, 0):
        window.click(target if isinstance(target, str) else tile(window, *target))
        window.wait(1.5)
    assert isinstance(window.screen, Ending)
    assert battle.state.outcome == "won"
    window.click("Leave")
    assert isinstance(window.screen, TitleScreen)


def test_a_battle_is_won_by_keyboard_alone(window):
    battle = begin(window, "@@.h.O", party=("piper", "warden"))
    window.press("Tab", "Right", "Enter", "2", "Enter")
    window.wait(2)
    assert isinstance(window.screen, Ending)
    assert battle.state.outcome == "won"


def test_a_defeat_can_be_rewound(window):
    battle = begin(window, "@hh", party=("piper",))
    for _ in range(2):
        window.press("Space")
        window.wait(1.5)
    assert battle.state.outcome == "lost"
    window.press("R")
    assert (window.screen, battle.state.round, battle.state.outcome) == (battle, 2, None)


def test_end_turn_brings_up_the_ending_at_once_and_again(window):
    begin(window, "@>", objective="escape")
    window.press("Right", "Enter")
    for _ in range(2):
        window.press("Space")
        assert isinstance(window.screen, Ending)
        window.press("Esc")


def test_a_battle_that_is_taken_up_without_its_first_explorer_selects_another(window):
    level = Level(map="@.@....h\n")
    state = start_battle(level)
    state.remove(0)
    assert window.show(BattleScreen(window.app, Mode(level, Battle(state)))).orders.explorer == 1


def test_the_prompt_warns_of_a_fall_until_a_move_would_avoid_it(window):
    battle = begin(window, "........@rrrrrrr", party=("piper",))
    assert battle.prompt() == "Piper will fall if you end the turn now."
    window.hover(tile(window, 4, 0))
    assert "will fall" not in battle.prompt()


@pytest.mark.parametrize(
    ("pointed_at", "labelled"),
    [((1, 0), [(3, 0), (5, 0)]), ((3, 0), [(1, 0)]), ((0, 2), [(3, 2)]), ((3, 2), [])],
    ids=["lever", "portcullis", "drummer", "husk"],
)
def test_pointing_marks_what_a_lever_works_and_who_hears_a_drum(window, pointed_at, labelled):
    battle = begin(window, "@/.[.]. ....... ur.hh..")
    camera, board = battle.view.camera, battle.state.board
    labels = draw_links(Brush(window.picture(), camera, board), battle.state, board.tile(pointed_at))
    assert [camera.tile_at(window.canvas.units(place.midbottom)) for _, place in labels] == labelled


def test_hovering_changes_the_forecast_and_nothing_else(window):
    battle = begin(window, "..O.h... .######. .######. .....@..")
    before = digest(battle.state)
    assert battle.outlook.kills == 0
    window.hover(tile(window, 1, 3))
    assert battle.outlook.kills == 1
    assert digest(battle.state) == before


def test_undo_and_a_refused_click(window):
    battle = begin(window, "@.......h")
    before = digest(battle.state)
    window.click(tile(window, 6, 0))
    assert digest(battle.state) == before
    window.click(tile(window, 2, 0))
    assert digest(battle.state) != before
    window.click("Undo")
    assert digest(battle.state) == before


def test_a_double_click_ends_one_turn(window):
    battle = begin(window, "@...........h")
    window.click("End Turn")
    window.click("End Turn")
    assert battle.state.round == 2


def test_f3_toggles_the_overlay_and_v_picks_a_field(window):
    battle = begin(window, "@.....@ ...#... h......")

    def board():
        window.wait(0.5)
        window.app.now = 0  # figures breathe with the clock
        window.app.draw()
        return pygame.image.tobytes(window.picture().subsurface(battle.view.camera.area), "RGB")

    plain = board()
    window.press("F3")
    combined = board()
    window.press("V")
    assert battle.layout.field.quarry == 0
    assert len({plain, combined, board()}) == 3
    window.press("F3")
    assert (battle.layout.field, board()) == (None, plain)


def test_looking_at_the_overlay_does_not_run_up_the_cache_figures(window):
    battle = begin(window, "@.....@ h......")
    window.press("F3", "Down")
    memo = battle.state.navigation
    before = memo.hits, memo.misses
    window.wait(1)
    assert (memo.hits, memo.misses) == before


def test_walking_out_is_offered_only_when_it_is_safe(window):
    begin(window, "@@.......h.>", objective="escape")
    assert window.screen.controls.find("walk out") is None
    battle = begin(window, "@@.........>", objective="escape")
    window.click("walk out")
    window.wait(6)
    assert battle.state.outcome == "won"


@pytest.mark.parametrize("key", ["B", "N"])
def test_the_title_leads_to_a_battle_and_back(window, key):
    window.show(TitleScreen(window.app))
    window.press(key)
    assert window.screen.state.creature_count() > 0
    window.press("Esc", "Q")
    assert isinstance(window.screen, TitleScreen)


def test_a_bad_dropped_file_is_explained(window, tmp_path):
    (tmp_path / "bad.txt").write_text("#####\n#@?.#\n#####\n")
    window.show(TitleScreen(window.app))
    window.drop(tmp_path / "bad.txt")
    assert isinstance(window.screen, TitleScreen)
    assert "bad.txt, line 2" in window.app.notice


@pytest.mark.parametrize("size", [(1024, 600), (1920, 1080)])
def test_every_tile_can_be_pointed_at(window, size):
    window.app.window.size = size
    battle = window.show(BattleScreen(window.app, shipped()["03-two-seals"]))
    window.press("Space")
    for y in range(1, battle.state.board.height - 1):  # scenery stands in for the outer walls, and may be cropped
        for x in range(1, battle.state.board.width - 1):
            window.hover(tile(window, x, y))
            assert battle.orders.cursor == (x, y)


def test_a_large_board_opens_on_the_party_and_zooms_out_to_all_of_it(window):
    battle = window.show(BattleScreen(window.app, maze_floor(200, 150, 1), overlay=True))
    camera, state = battle.view.camera, battle.state
    assert camera.visible.collidepoint(state.board.point(state.entities.tile[0]))
    window.press(*"-" * 20)
    assert camera.visible.contains((0, 0, 401, 301))


def test_with_no_sound_device_the_game_plays_on(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.play("hit")
    assert not speaker.available


@pytest.mark.parametrize("name", RECIPES)
def test_sounds_are_audible_and_do_not_clip(name):
    assert 0.1 < abs(RECIPES[name](1)).max() <= 1


def test_following_the_hints_wins_and_so_does_watching_the_planner(window):
    battle = begin(window, "@..%*.> ####### O.....h", objective="seals")
    while not battle.state.outcome:
        window.press("H")
        eventually(lambda: window.app.frame(0) or battle.hints.hint_shown, 60)
        window.press("Enter" if battle.hints.ringed else "Space")
        window.wait(2)
    assert battle.state.outcome == "won"
    battle = begin(window, "@..%*.>", objective="seals")
    window.press("Esc", "P")
    eventually(lambda: window.wait(0.5) or battle.state.outcome, 60)
    assert battle.state.outcome == "won"


def test_the_pilgrims_fall_is_warned_of_like_an_explorers(window):
    pilgrim = catalog().kinds["pilgrim"].glyph
    battle = begin(window, f"@...... ######. {pilgrim}h....>", objective="pilgrim")
    battle.state.entities.hp[battle.state.find("pilgrim")[0]] = 1
    battle.battle.state = battle.state.copy()
    window.wait(0.1)
    assert battle.prompt() == "Pilgrim will fall if you end the turn now."


def test_the_warning_names_the_collapse(window):
    battle = begin(window, "@......>", objective="escape", rounds=1)
    assert battle.prompt().startswith("This is the last round before the collapse. Warden will fall")


def test_a_tip_is_over_its_own_button(window):
    window.app.profile.meet(catalog().kinds)
    mode = Mode(generate_floor(0, "hall"))
    screen = window.show(BattleScreen(window.app, mode))
    hands = window.find("Hands")
    assert screen.place_of_tip(hands).centerx == hands.rect.centerx


def test_a_click_walks_onto_a_lever_and_a_second_pulls_it(window):
    battle = begin(window, f"@{catalog().kinds['lever'].glyph}..#h")
    for _ in range(2):
        window.click(tile(window, 1, 0))
        window.wait(1)
    assert battle.battle.commands == [Move(0, (1, 0)), Act(0, "hands", (1, 0))]
