import errno
import json
import os
import pickle
import random
import shutil
import subprocess
import sys
import time
from itertools import count

import msgspec
import pytest

from game.content.level import recruit
from game.files import InputError
from game.rules.commands import EndTurn, legal_moves
from game.rules.snapshot import digest
from game.session.run import save_paths
from game.session.run.active import ActiveRun
from game.session.run.history import past_runs
from game.session.run.summary import Terms
from tests.conftest import ROOT
from tests.session.run.runs import FIXTURES, begin, step


def reopened(active):
    active.save()
    active.close()
    return ActiveRun.resume()


def saved_rounds(*steps):
    """Saves after each of these numbers of steps; returns the last digests, oldest first."""
    active, digests = begin(), []
    for times in steps:
        step(active, times).save()
        digests.append(digest(active.battle.state))
    active.close()
    return digests


@pytest.mark.parametrize("classes", [("warden", "sapper", "piper"), ("mason", "harpooner", "shade")])
@pytest.mark.parametrize(("act", "steps"), [(0, 0), (0, 4), (1, 4), (2, 2)])
def test_saving_and_loading_at_every_round_changes_nothing(classes, act, steps):
    def played(between):
        active = ActiveRun.begin(
            Terms(seed=act + steps, difficulty=-1), [recruit(key, veteran=True) for key in classes]
        )
        active.run.act, active.run.trail, active.run.embers = act, (1,) * steps, 40
        while not active.run.result and len(active.run.visits) < 2:
            active = between(step(active, bot="greedy"))
        active.close()
        return msgspec.json.encode(active.run)

    assert played(lambda active: active) == played(reopened)


def test_undo_and_rewind_survive_a_save_in_mid_turn():
    active = step(begin(), 2)
    battle = active.battle
    battle.do(legal_moves(battle.state, 0)[0])
    loaded = reopened(active).battle
    assert loaded.commands == battle.commands
    for go_back in "undo", "rewind":
        assert digest(loaded.state) == digest(battle.state)
        getattr(battle, go_back)(), getattr(loaded, go_back)()
    assert (digest(loaded.state), loaded.rounds, loaded.commands) == (digest(battle.state), (), [])


def test_a_spent_rewind_stays_spent():
    active = step(begin(), 2)
    active.battle.rewind()
    active.battle.do(EndTurn())
    assert not reopened(active).battle.can_rewind


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: b"\0" * len(data),
        lambda data: b"\xff" + data,
        lambda data: data.replace(b'"rewinds":1', b'"rewinds":9'),
        lambda data: b"[" * 100_000,
    ],
)
def test_a_damaged_save_falls_back_to_the_backup_and_is_kept(home, damage):
    earlier, _ = saved_rounds(1, 1)
    damaged = damage((home / "run.json").read_bytes())
    (home / "run.json").write_bytes(damaged)
    assert save_paths.about_the_save()
    active = ActiveRun.resume()
    assert digest(active.battle.state) == earlier
    assert "backup" in active.slot.trouble
    assert not reopened(active).slot.trouble
    assert (home / "run.json.damaged").read_bytes() == damaged


def test_with_both_files_damaged_both_are_kept_and_a_new_run_can_begin(home):
    saved_rounds(1)
    for name in "run.json", "run.backup.json":
        (home / name).write_text("{")
    with pytest.raises(InputError, match="no sound backup"):
        ActiveRun.resume()
    assert reopened(begin(seed=8)).run.terms.seed == 8
    assert len(list(home.glob("*.damaged"))) == 2


def test_a_save_that_an_editor_has_reformatted_still_loads(home):
    (latest,) = saved_rounds(2)
    pretty = json.dumps(json.loads((home / "run.json").read_bytes()), indent=2)
    (home / "run.json").write_bytes(pretty.replace("\n", "\r\n").encode("utf-8-sig"))
    active = ActiveRun.resume()
    assert (digest(active.battle.state), active.slot.trouble) == (latest, "")


def test_a_newer_save_is_refused_and_left_alone_even_by_a_new_run(home):
    saved_rounds(1, 1)
    (home / "run.json").write_text('{"format": "watershed-save", "version": 3, "all": "different"}')
    before = {path: path.read_bytes() for path in home.glob("run*.json")}
    with pytest.raises(InputError, match="newer version"):
        ActiveRun.resume()
    active = reopened(begin(seed=8))
    assert active.run.terms.seed == 8
    active.abandon()
    active.archive()
    assert {path: path.read_bytes() for path in home.glob("run*.json")} == before


@pytest.mark.parametrize("writes_that_fit", [0, 1])
def test_a_full_disk_loses_nothing_that_was_saved(home, monkeypatch, writes_that_fit):
    _, latest = saved_rounds(1, 1)
    active, writes = step(ActiveRun.resume()), count()

    def fsync(_):
        if next(writes) >= writes_that_fit:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="No space"):
        active.save()
    active.close()
    with pytest.raises(InputError, match="No space"):
        begin(seed=2)  # the old run cannot be put in the history, so it stays
    assert digest(ActiveRun.resume().battle.state) == latest
    assert not list(home.rglob("*.tmp"))


def test_with_no_folder_to_write_in_a_run_still_plays(home, monkeypatch):
    (home / "file").write_text("")
    monkeypatch.setenv("WATERSHED_HOME", str(home / "file" / "folder"))
    active = step(begin(), 2)
    with pytest.raises(InputError, match="cannot write"):
        active.save()


def test_a_second_copy_can_neither_continue_nor_replace_an_open_run(home):
    first = step(begin(), 2)
    first.save()
    before = (home / "run.json").read_bytes()
    for opening in ActiveRun.resume, begin:
        with pytest.raises(InputError, match="Another Watershed window"):
            opening()
    assert (home / "run.json").read_bytes() == before
    first.close()
    assert ActiveRun.resume().run == first.run


def test_a_new_run_puts_the_saved_one_in_the_history():
    saved_rounds(3)
    begin(seed=2)
    (past,), faults = past_runs()
    assert (past.summary.result, past.summary.terms.seed, past.summary.rounds, faults) == ("abandoned", 1, 2, [])


def test_a_kill_between_the_history_and_the_end_of_the_save_records_the_run_once(home):
    active = step(begin(), 2)
    active.abandon()
    active.save()
    save = (home / "run.json").read_bytes()
    active.archive()
    active.close()
    assert save_paths.about_the_save() is None
    (home / "run.json").write_bytes(save)
    ActiveRun.resume().archive()
    assert len(past_runs()[0]) == 1


def test_the_stored_sample_of_version_1_opens_and_plays_on(home):
    shutil.copy(FIXTURES / "save-1.json", home / "run.json")
    active = ActiveRun.resume()
    assert [member.name for member in active.run.party] == ["Ada", "Мирослава", "Piper"]
    assert (active.run.floor, active.battle.state.round, active.battle.can_undo) == (2, 3, True)
    active.battle.do(EndTurn())
    assert reopened(active).battle.state.round == 4


SAVER = """
import itertools, pickle, sys
from game.session.run.save_slot import SaveSlot
saves, slot = pickle.loads(open(sys.argv[1], "rb").read()), SaveSlot()
slot.load(lambda header, game: None)
for number in itertools.cycle(range(len(saves))):
    slot.store(*saves[number])
    print(number, flush=True)
"""


def test_a_kill_at_any_moment_of_saving_leaves_the_last_save_or_the_next(home, tmp_path, monkeypatch):
    """WATERSHED_KILLS=200 is the full trial."""
    active, saves, digests = step(begin()), [], []
    monkeypatch.setattr(active.slot, "store", lambda *save: saves.append(save))
    for _ in range(4):
        active.save()
        digests.append(digest(active.battle.state))
        step(active, bot="greedy")
    active.close()
    (tmp_path / "saves").write_bytes(pickle.dumps(saves))
    lot, kills, in_mid_write = random.Random(0), int(os.environ.get("WATERSHED_KILLS", 5)), 0
    for _ in range(kills):
        command = [sys.executable, "-c", SAVER, tmp_path / "saves"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as saver:
            first = saver.stdout.readline()
            time.sleep(lot.uniform(0, 0.03))
            saver.kill()
            last = int((first + saver.stdout.read()).split()[-1])
        in_mid_write += any(home.glob(".*.tmp"))
        loaded = ActiveRun.resume()
        assert digest(loaded.battle.state) in (digests[last], digests[(last + 1) % len(digests)])
        assert not loaded.slot.trouble
        assert not any(home.glob(".*.tmp"))
        loaded.close()
    print(f"{kills} kills, {in_mid_write} of them with a file half written")
