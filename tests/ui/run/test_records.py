"""Runs that set no record, and what a level's own kinds look like."""

import json

from game.content.level import Level
from game.ui.battle import BattleScreen
from game.ui.kit.canvas import Canvas
from game.ui.kit.sprites import GRIDS
from game.ui.run import open_history
from tests.session.run.runs import FIXTURES


def test_runs_with_mods_or_the_planner_say_so_and_are_not_among_the_wins(window, home, monkeypatch):
    (home / "replays").mkdir()
    for name, facts in ("a", {}), ("b", {"assisted": True}), ("c", {"mods": ["slugs"]}):
        file = json.loads((FIXTURES / "replay-1.json").read_bytes())
        file["summary"] |= {"result": "won"} | facts
        (home / "replays" / f"{name}.json").write_text(json.dumps(file))
    shown, text = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *given, **more: shown.append(given[1]) or text(*given, **more))
    window.show(open_history(window.app))
    assert (shown[shown.index("Runs") + 1], shown[shown.index("Won") + 1]) == ("3", "1")
    assert {"modded", "the planner played"} <= {line.rpartition(", ")[2] for line in shown}


def test_a_levels_sprites_are_worn_for_its_battle_only(window, title):
    usual = GRIDS["husk"]
    own = {"creatures": {"slug": {"like": "rat", "glyph": "Q"}}, "sprites": {"husk": "gg\ngg"}}
    window.show(BattleScreen(window.app, Level(map="Qh....@\n", **own)))
    assert (GRIDS["slug"], GRIDS["husk"]) == (GRIDS["rat"], ["gg", "gg"])
    window.show(BattleScreen(window.app, Level(map="h....@\n")))
    assert GRIDS["husk"] == usual
