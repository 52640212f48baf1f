import json
import os

from game.cli import simulate_batches
from tests.session.run.runs import bot_run, replay_of


def test_one_seed_gives_one_batch_of_runs_whatever_the_hash_seed_and_the_jobs(watershed):
    def batch(hash_seed, jobs):
        arguments = "simulate", "--runs", 3, "--bot", "novice", "--seed", 5, "--jobs", jobs, "--json"
        return json.loads(watershed(*arguments, env=os.environ | {"PYTHONHASHSEED": hash_seed}).stdout)

    report = batch("1", 1)
    assert report == batch("2", 2)
    assert report["played"] == report["won"] + sum(floor["losses"] for floor in report["floors"]) == 3


def test_floors_are_the_same_whether_played_here_or_handed_to_other_processes(monkeypatch, capsysbinary):
    batch, reports = simulate_batches.Batch("novice", range(3, 7), simulate_batches.chosen_party(None), 2, True), []
    for seconds in 0, 999:
        monkeypatch.setattr(simulate_batches, "_STARTING_SECONDS", seconds)
        batch.play_floors("", first=False)
        reports.append(json.loads(capsysbinary.readouterr().out))
    assert reports[0] == reports[1] and reports[0]["played"] == 4


def test_verify_passes_a_true_replay_and_names_the_round_of_a_false_one(watershed, tmp_path):
    recorded = json.loads(replay_of(bot_run(0, "rusher", quick=True)))
    (tmp_path / "true.json").write_text(json.dumps(recorded))
    done = watershed("replay", "true.json", "--verify")
    assert (done.returncode, "rounds play as recorded" in done.stdout) == (0, True)

    recorded["floors"][0]["rounds"][2]["digest"] = "0"
    recorded["summary"]["party"][0]["name"] = "\x1b[2J[bold]Ada Я"
    (tmp_path / "false.json").write_text(json.dumps(recorded))
    done = watershed("replay", "false.json", "--verify", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 1
    for words in "Floor 1, round 3 differs", "seed 0", "\n[2J[bold]Ada ?":
        assert words in done.stdout


def test_a_file_that_is_no_replay_is_a_plain_error(watershed, tmp_path):
    (tmp_path / "maze.txt").write_text("#####\n#@..#\n#####\n")
    done = watershed("replay", "maze.txt", "--verify")
    assert (done.returncode, done.stdout) == (2, "")
    assert "maze.txt, line 1" in done.stderr
