"""Files that version 0.1.0 stored. They are never regenerated: every later version opens them, whole."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from game.bots.match import BOTS, play
from game.content.assets import tables
from game.content.files.level_file import read_level
from game.content.level import start_battle
from game.content.tables import Tables
from game.files import Document
from game.session.balance.runs import advance
from game.session.descent import Descent, Plan, Records
from game.session.profile import Profile
from game.session.run import model
from game.session.run.active import ActiveRun
from game.session.run.replay import first_difference, read_replay
from game.session.settings import Settings
from game.session.stored import Stored

FILES = Path(__file__).parent / "files"


@pytest.mark.parametrize("path", sorted(FILES.glob("replay-*.json")), ids=lambda path: path.stem)
def test_a_replay_verifies(path):
    replay = read_replay(Document.read(path))
    assert len(replay.floors) == replay.summary.floor
    assert first_difference(replay) is None


@pytest.mark.parametrize(
    ("name", "phase", "played"),
    [("save-in-battle", "battle", 3), ("save-at-doors", "map", 4), ("save-at-reward", "scene", 3)],
)
def test_a_save_plays_on_to_its_end_and_its_replay_verifies(home, name, phase, played):
    shutil.copy(FILES / f"{name}.json", home / "run.json")
    active = ActiveRun.resume()
    assert (active.run.phase, len(active.run.visits), active.slot.trouble) == (phase, played, "")
    relics = active.run.relics
    if active.battle:
        assert active.battle.state.round == 4
        assert active.battle.can_undo
        assert active.battle.can_rewind
    while not active.run.result:
        active.battle = advance(active.run, active.battle, BOTS["novice"])
    assert active.run.visits[played].relics[: len(relics)] == relics
    assert first_difference(read_replay(Document.read(active.archive()))) is None
    active.close()


@pytest.mark.parametrize("choice", range(3))
def test_a_reward_that_was_owed_is_still_chosen_from_its_three(home, choice):
    shutil.copy(FILES / "save-at-reward.json", home / "run.json")
    active = ActiveRun.resume()
    active.close()
    active.run.choose(choice)
    key, known = ("plumb", "jig", "undertow")[choice], active.run.catalog
    assert key in (*active.run.relics, *active.run.party[2].abilities)
    assert key in known.relics or key in known.abilities
    assert (active.run.act, active.run.scene.is_entrance) == (1, True)


def test_a_summary_shows_as_it_was_written():
    file = json.loads((FILES / "replay-other-classes.json").read_bytes())
    file["summary"] |= {"result": "lost", "why_lost": "Nobody got out.", "losses": ["Ada drowned on floor 2."]}
    summary = read_replay(Document(Path("run.json"), json.dumps(file).encode())).summary
    assert (summary.last_words, summary.fates) == ("Nobody got out.", ["Ada drowned on floor 2."])
    assert summary.headline.endswith(file["summary"]["place"])


@pytest.mark.parametrize("number", [1, 3])
def test_a_released_digest_is_really_checked(number):
    file = json.loads((FILES / "replay-won.json").read_bytes())
    file["floors"][4]["rounds"][number - 1]["digest"] = "0" * 16
    difference = first_difference(read_replay(Document(Path("run.json"), json.dumps(file).encode())))
    assert (difference.floor, difference.round) == (5, number)


@pytest.mark.parametrize("name", ["save-in-battle", "save-at-doors", "save-at-reward"])
def test_a_save_ends_its_floor_under_its_own_tables_and_takes_what_it_earned_to_new_ones(home, monkeypatch, name):
    shutil.copy(FILES / f"{name}.json", home / "run.json")
    active = ActiveRun.resume()
    run = active.run
    played = len(run.visits) + bool(active.battle)
    owed = [gain for deal in run.scene.deals for gain in deal.gains] if run.scene else []
    earned = {key for member in run.party for key in member.abilities if run.catalog.abilities[key].upgrades}
    earned |= {reward.key for reward in owed} - {"trade", "pitfall", "jig"}
    later = msgspec.to_builtins(tables())
    later["kinds"]["husk"]["hp"], later["kinds"]["warden"]["hp"] = 1, 11
    for table in "abilities", "relics":
        later[table] = {key: entry for key, entry in later[table].items() if key not in earned}
    later = msgspec.convert(later, Tables)
    monkeypatch.setattr(model, "tables", lambda: later)
    assert earned
    active.close()
    run = (active := ActiveRun.resume()).run

    while len(run.visits) < played or not active.battle:
        if active.battle:
            assert active.battle.state.catalog.kinds["husk"].hp == 3
        active.battle = advance(run, active.battle, BOTS["planner"])
        active.save()
        active.close()
        run = (active := ActiveRun.resume()).run
        assert not run.result
    state = active.battle.state
    assert (state.catalog.kinds["husk"].hp, state.max_hp(0)) == (1, 11)
    assert earned & {*state.catalog.abilities, *state.catalog.relics}
    active.battle = advance(run, active.battle, BOTS["novice"])
    assert len(json.loads(active.replay())["tables"]) == 2
    assert first_difference(read_replay(Document(Path("run.json"), active.replay()))) is None
    active.close()


def test_a_save_that_the_release_kept_beside_a_newer_one_opens(home):
    shutil.copy(FILES / "save-at-doors.json", home / "run-v1.json")
    active = ActiveRun.resume()
    active.close()
    assert (active.run.act, len(active.run.visits)) == (1, 4)


def test_settings_open(home):
    shutil.copy(FILES / "settings.json", home)
    settings = Stored("settings", Settings).value
    assert (settings.effects_volume, settings.drone_volume, settings.animation_speed) == (0.3, 0, 2)
    assert (settings.shake, settings.interface_scale, dict(settings.keys)) == (False, 0.8, {"Z": "U", "U": "Z"})


def test_lore_opens(home):
    shutil.copy(FILES / "lore.json", home)
    lore = Profile()
    assert not lore.should_offer_tutorial()
    assert lore.has_solved("02-feud")
    assert lore.meet(["hound", "boar"]) == ["boar"]


def test_a_maze_mode_record_opens_and_its_descent_goes_on(home):
    shutil.copy(FILES / "maze-mode.json", home)
    records = Stored("maze-mode", Records).value
    plan = Plan(width=9, height=6, generator="kruskal", braid=0.25, seed=41, danger="grim", dark=True)
    assert (records.best_score, records.best_floors, records.plan) == (1260, 2, plan)
    assert records.unfinished == Descent(plan, 3, 1260, ("warden", "piper"))
    state = start_battle(records.unfinished.level())
    assert len(list(play(state, BOTS["novice"], 1, 2))) == 2


def test_a_level_opens_and_plays():
    level = read_level(Document.read(FILES / "level.toml"))
    assert (level.name, level.objective, level.party) == ("The Idol's Hall", "idol", ("mason", "piper", "shade"))
    state = start_battle(level)
    list(play(state, BOTS["novice"], 1, level.rounds))
    assert state.outcome
