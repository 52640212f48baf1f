import json
from collections import defaultdict

import pygame
import pytest

from game.content.level import Level
from game.session.settings import Settings
from game.session.stored import Stored
from game.ui.battle import BattleScreen
from game.ui.common.dialogs import Choice, Menu
from game.ui.common.settings import SettingsScreen
from game.ui.kit import keys
from tests.ui.driver import Driver

VERSION_1 = (
    '{"version": 1, "effects_volume": 0.2, "drone_volume": 0, "animation_speed": 2, "shake": false, "flashes": false,'
    ' "fullscreen": false, "interface_scale": 0.8, "keys": [["Space", "E"], ["E", "Space"]]}'
)


def battle_in(window):
    return window.show(BattleScreen(window.app, Level(map="@.........\n.........h\n")))


@pytest.mark.parametrize("device", ["controller", "mouse"])
def test_waiting_for_a_key_is_called_off_without_a_keyboard(window, device):
    screen = window.show(SettingsScreen(window.app))
    window.click("key Space")
    if device == "mouse":
        window.click("Fast")
    else:
        window.send(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_B)
    assert window.screen is screen
    assert window.find("key Space").label == "Space"
    window.press("E")
    assert window.app.settings.keys == ()


def test_changes_are_kept_between_launches(window):
    window.show(SettingsScreen(window.app))
    for control in "Fast", "Flashes", "80%", "key Space":
        window.click(control)
    window.press("E")
    again = Driver()
    settings = again.app.settings
    assert (settings.animation_speed, settings.flashes, again.canvas.rect.size) == (2, False, (1600, 900))
    battle = battle_in(again)
    again.press("Space")
    assert battle.state.round == 1
    again.press("E")
    assert battle.state.round == 2
    again.close()


def test_a_rebound_key_leaves_the_menus_alone(window):
    window.app.change_settings(Settings(keys=Settings().with_key("Tab", "Q")))
    battle_in(window)
    window.press("F1")
    assert window.screen.controls.key_label("Tab") == "Q"
    window.press("Esc", "Esc", "Tab")
    assert (window.screen.title, window.screen.controls.key_label("Q")) == ("Paused", "Q")


def test_rebinding_swaps_so_that_no_action_loses_its_key():
    settings = Settings(keys=Settings().with_key("Z", "R"))
    assert dict(settings.keys) == {"Z": "R", "R": "Z"}
    assert dict(settings.with_key("H", "R")) == {"H": "R", "Z": "H", "R": "Z"}
    assert settings.with_key("Z", "Z") == ()


def test_version_1_settings_open(home):
    (home / "settings.json").write_text(VERSION_1)
    stored = Stored("settings", Settings)
    assert (stored.trouble, stored.value.effects_volume, stored.value.keys[0]) == ("", 0.2, ("Space", "E"))


def test_a_slip_in_a_file_edited_by_hand_is_named(home):
    (home / "settings.json").write_text('{\n"version": 1,\n"shake": False\n}')
    assert "(line 3: this is not whole JSON: invalid character)" in Stored("settings", Settings).trouble


@pytest.mark.parametrize("content", [b"", b'{"version": 1, "sha', b'{"version": 1, "interface_scale": 0}', b"\xff"])
def test_a_damaged_file_is_set_aside_with_a_message(home, content):
    (home / "settings.json").write_bytes(content)
    window = Driver()
    assert "settings.json.damaged" in window.app.notice
    assert (home / "settings.json.damaged").read_bytes() == content
    assert window.app.settings == Settings()
    window.close()


def test_a_newer_file_is_left_alone(home):
    (home / "settings.json").write_text('{"version": 2}')
    stored = Stored("settings", Settings)
    stored.change(lambda _: Settings(shake=False))
    assert "newer version" in stored.trouble
    assert json.loads((home / "settings.json").read_text()) == {"version": 2}


def test_with_nowhere_to_write_a_change_still_holds(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("WATERSHED_HOME", str(home / "file" / "below"))
    window = Driver()
    window.show(SettingsScreen(window.app))
    window.click("Screen shake")
    assert not window.app.settings.shake
    assert "cannot write" in window.app.notice
    window.close()


def test_a_controller_plays_a_turn(window):
    battle = battle_in(window)
    for button in "DPAD_RIGHT", "DPAD_RIGHT", "A", "Y":
        for kind in pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP:
            window.send(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
    assert (battle.state.board.point(battle.state.entities.tile[0]), battle.state.round) == ((2, 0), 2)
    for tilt in 30_000, 32_000, 0:
        window.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_RIGHTX, value=tilt)
    assert battle.orders.armed == "bash"


def test_a_controller_points_and_clicks(window):
    battle = battle_in(window)
    for axis in pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY:
        window.send(pygame.CONTROLLERAXISMOTION, axis=axis, value=32_767)
    window.wait(1)
    for axis in pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY:
        window.send(pygame.CONTROLLERAXISMOTION, axis=axis, value=-12_000)
    window.wait(0.2)
    for pull in 32_767, 0:
        window.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_TRIGGERRIGHT, value=pull)
    assert battle.state.round == 2


def test_the_window_rests_when_left_alone_or_minimised(window):
    window.show(SettingsScreen(window.app))
    window.wait(9)
    assert window.app.is_resting
    window.press("Tab")
    assert not window.app.is_resting
    window.send(pygame.WINDOWMINIMIZED)
    assert window.app.is_resting


def test_caps_show_the_layouts_letters_and_ctrl_goes_by_them(window, monkeypatch):
    window.show(SettingsScreen(window.app))
    german = defaultdict(int, {ord("y"): pygame.KSCAN_Z, ord("z"): pygame.KSCAN_Y, ord("ß"): pygame.KSCAN_MINUS})
    with monkeypatch.context() as patch:
        patch.setattr(pygame.key, "ScancodeWrapper", lambda _: german)
        window.send(pygame.KEYMAPCHANGED)
    assert [keys.label(key) for key in ("Z", "-", "R", "Space")] == ["Y", "ß", "R", "Space"]
    assert keys.key_name(pygame.KSCAN_Z, 0) == "Z"
    assert keys.key_name(pygame.KSCAN_Y, pygame.KMOD_CTRL) == "Ctrl+Z"
    window.send(pygame.KEYMAPCHANGED)
    assert keys.label("Z") == "Z"


def test_every_control_is_heard(window, monkeypatch):
    heard = []
    window.show(Menu(window.app, "Stay?", [Choice("Yes"), Choice("No")]))
    monkeypatch.setattr(window.app.speaker, "play", lambda name, degree=0: heard.append(name))
    window.press("Down")
    window.click("No")
    assert heard == ["tick", "tick"]


def test_a_clicks_where_the_stick_points_and_caps_name_the_controllers_buttons(window):
    def press(button):
        for kind in pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP:
            window.send(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{button}"))

    controls = window.show(SettingsScreen(window.app)).controls
    window.app.inputs.gamepad.pointer = pygame.Vector2(window.find("Flashes").rect.center)
    for tilt in 8_000, 0:
        window.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=tilt)
        window.wait(0.1)
    press("A")
    assert not window.app.settings.flashes
    assert [controls.key_label(key) for key in ("Esc", "X")] == ["B", ""]
    press("DPAD_DOWN")
    controls.focus = "Screen shake"
    press("A")
    assert (window.app.settings.flashes, window.app.settings.shake) == (False, False)
    window.press("Tab")
    assert controls.key_label("Esc") == "Esc"
