import json
from pathlib import Path

import pytest

from game.bots.match import BOTS
from game.content.arenas import arena
from game.content.generation.acts import difficulties
from game.files import Document, InputError
from game.rng import Rng
from game.rules.commands import EndTurn
from game.session.run.history import past_runs, replays_folder
from game.session.run.replay import first_difference, read_replay, retrace
from game.session.run.visit import Floor
from tests.session.run.runs import FIXTURES, begin, bot_run, replay_of


@pytest.fixture
def recorded():
    run = next(run for seed in range(20) if len((run := bot_run(seed, "rusher", quick=True)).visits) > 1)
    return json.loads(replay_of(run))


def read(recorded):
    return read_replay(Document(Path("run.json"), json.dumps(recorded).encode()))


def test_a_recorded_run_plays_again_command_for_command(recorded):
    replay = read(recorded)
    assert first_difference(replay) is None
    commands = [command for visit in replay.floors for played in visit.rounds for command in played.commands]
    assert [moment.command for moment in retrace(replay) if moment.command] == commands


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda played: played.update(digest="0" * 16), "does not come out"),
        (lambda played: played["commands"].insert(0, {"type": "end"}), ""),
        (lambda played: played["commands"].insert(0, {"type": "move", "explorer": 0, "to": [-9, 10**9]}), "refused"),
        (lambda played: played["commands"].insert(0, {"type": "move", "explorer": 77, "to": [1, 1]}), "refused"),
    ],
)
def test_the_first_round_that_differs_is_named(recorded, tamper, cause):
    for played in recorded["floors"][1]["rounds"][1:]:
        tamper(played)
    difference = first_difference(read(recorded))
    assert (difference.floor, difference.round) == (2, 2)
    assert cause in difference.cause


def test_a_record_with_its_end_cut_off_does_not_verify(recorded):
    del recorded["floors"][1:]
    assert "the record holds" in first_difference(read(recorded)).cause


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.update(version=3), "newer version"),
        (lambda file: file.update(format="watershed-save"), "watershed-save"),
        (lambda file: file.pop("summary"), "summary"),
        (lambda file: file["floors"][0].update(party=[]), "floor 1: no run has such a party"),
        (lambda file: file["floors"][0]["party"][0].update(hp=2**40), "no run has such a party"),
        (lambda file: file["floors"][0]["party"][0].update(kind="husk"), "have no 'husk'"),
        (lambda file: file["floors"][0]["level"].update(map=""), "floor 1"),
        (lambda file: file["floors"][0]["level"].update(map="@@@é\n"), "floor 1"),
        (lambda file: file["floors"][0]["level"].update(map="@" + "." * 9999), "1,000 tiles"),
        (lambda file: file["floors"][0]["level"]["waves"][0].update(creatures=["rat"] * 999), "900 creatures"),
        (lambda file: file["floors"][0]["level"].update(objective="dance"), "dance"),
        (lambda file: file["floors"][0]["rounds"][0].update(commands=[]), "no commands"),
        (lambda file: file["floors"][1].update(relics=["no such relic"]), "floor 2: .*no such relic"),
        (lambda file: file["floors"][0].update(tables="others"), "not in the file"),
        (lambda file: file["floors"][0]["level"].update(legend={"Q": "slug"}), "unknown kind 'slug'"),
        (lambda file: file.update(version=1, floors=[{"rounds": 3}]), "not whole"),
    ],
)
def test_a_bad_replay_is_refused_with_its_cause(recorded, spoil, message):
    spoil(recorded)
    with pytest.raises(InputError, match=f"run.json: .*{message}"):
        read(recorded)


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 3"):
        read_replay(Document(Path("run.json"), b'{\n"format": "watershed-replay",\n"version" 1}'))


@pytest.mark.parametrize("name", ["replay-1.json", "crash-1.json"])
def test_the_stored_samples_of_version_1_open(name):
    """They are older than 0.1.0, which could not verify them either. Its own files are in tests/released."""
    replay = read_replay(Document.read(FIXTURES / name))
    assert (replay.summary.terms.seed, replay.summary.party[1].name, len(replay.floors)) == (1, "Мирослава", 2)


def test_the_history_lists_the_newest_first_and_reports_strays(recorded):
    replays_folder().mkdir()
    for name, year in ("a", 2031), ("b", 2030), ("c", 2032):
        recorded["summary"]["began"] = f"{year}-01-01T00:00:00"
        (replays_folder() / f"{name}.json").write_text(json.dumps(recorded))
    (replays_folder() / "stray.json").write_text("[]")
    runs, faults = past_runs()
    assert ([past.path.stem for past in runs], [fault.path.stem for fault in faults]) == (["c", "a", "b"], ["stray"])


def test_the_fight_with_a_horde_fits_a_replay_on_the_hardest_difficulty():
    run = begin().run
    run.trail += (1,)
    battle = run.enter(Floor(arena("engine", 0, max(difficulties().items())[1]), "boss", None, None))
    while not battle.state.outcome:
        for command in BOTS["novice"](battle.state, Rng(0)) if battle.state.round < 3 else ():
            battle.do(command)
        battle.do(EndTurn())
    run.leave(battle)
    assert battle.state.entities.count > 250
    assert first_difference(read(json.loads(replay_of(run)))) is None
