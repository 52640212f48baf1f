"""The card for a new creature, the bestiary, and the scenes on their pages."""

import pygame
import pytest

from game.content.assets import catalog
from game.content.files.level_file import read_level
from game.content.level import Level
from game.files import Document
from game.rules.commands import perform
from game.rules.events import Hurt
from game.session.modes.mode import Mode
from game.session.scripts import scene_for
from game.ui.battle import BattleScreen
from game.ui.battle.creatures.scene_player import ScenePlayer
from game.ui.teaching import open_bestiary

CREATURES = [key for key, kind in catalog().kinds.items() if kind.is_creature]


def enter(window, level):
    mode = Mode(level)
    mode.introduces_creatures = True
    window.show(battle := BattleScreen(window.app, mode))
    window.settle()
    return battle


def meet(window, drawing):
    return enter(window, Level(map=drawing + "\n"))


def test_a_floor_stops_for_one_card_and_names_the_other_strangers_in_a_line(window):
    battle = meet(window, "@.O..................rrh")
    window.press("Space")
    assert (window.screen.page.creature, battle.state.round) == ("rat", 1)
    window.press("Enter", "Space")
    window.wait(3, step=0.5)
    assert (window.screen, battle.prompt().split(".")[0]) == (battle, "New: Husk")
    assert meet(window, "@....rh") is window.screen


def test_a_creature_with_a_rule_of_its_own_gets_a_card_though_the_floor_has_had_one(window):
    meet(window, "@.....................b.s")
    first = window.screen.page.creature
    window.press("Enter", "Space")
    window.wait(3, step=0.5)
    assert {first, window.screen.page.creature} == {"bloat", "spitter"}


def test_an_undo_brings_no_card(window):
    battle = meet(window, "@.....................b.s")
    window.press("Enter", "F")
    window.wait(3, step=0.5)
    assert battle.battle.can_undo
    window.press("Z")
    window.wait(3, step=0.5)
    assert (window.screen, battle.battle.can_undo) == (battle, False)


def test_a_creature_that_only_its_level_knows_gets_a_card_with_a_scene(window, home):
    text = 'map = """\n@...Q\n"""\n[creatures.slug]\nlike = "husk"\nname = "Slug"\nglyph = "Q"\n'
    (path := home / "slug.toml").write_text(text)
    enter(window, read_level(Document.read(path)))
    window.wait(3, step=1)
    assert window.screen.page.kind.name == "Slug"
    assert window.screen.page.player.battle.state.find("slug")


def test_a_board_with_no_creatures_needs_no_card(window):
    assert meet(window, "@.O") is window.screen


def test_the_bestiary_lists_the_catalog_and_opens_what_has_been_met(window):
    window.app.profile.meet(["hound"])
    bestiary = window.show(open_bestiary(window.app))
    assert sorted(bestiary.creatures) == sorted(CREATURES)
    assert bestiary.page.creature == "hound"
    assert not bestiary.controls.find("Read it anyway")
    window.press("Left")
    assert bestiary.page.creature == "rat"
    window.click("Read it anyway")
    assert not bestiary.controls.find("Read it anyway")
    assert not window.app.profile.has_met("rat")


def test_every_page_is_drawn_and_differs(window):
    window.app.profile.meet(CREATURES)
    window.show(open_bestiary(window.app))
    pictures = set()
    for creature in CREATURES:
        window.click(creature)
        pictures.add(pygame.image.tobytes(window.picture().subsurface((700, 60, 560, 600)), "RGB"))
    assert len(pictures) == len(CREATURES)


@pytest.mark.parametrize("creature", CREATURES)
def test_a_scene_stars_its_creature_and_someone_gets_hurt(creature):
    scene = scene_for(creature, catalog())
    state = scene.start()
    assert state.find(creature)
    events = [event for command in scene.commands for event in perform(state, command)]
    assert any(isinstance(event, Hurt) for event in events)


def test_a_scene_plays_to_its_end_and_starts_again(window):
    player, outcomes = ScenePlayer(scene_for("husk", catalog())), []
    for _ in range(80):
        player.update(0.1, window.app.settings)
        outcomes.append(player.battle.state.outcome)
    assert None in outcomes[outcomes.index("won") :]
