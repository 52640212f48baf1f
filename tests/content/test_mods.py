"""A level's own kinds, and the mods folder."""

import json
import re
from pathlib import Path

import pytest

from game.bots.match import BOTS, play
from game.content import assets
from game.content.assets import catalog, mods, released_tables, shipped_tables
from game.content.files.level_file import read_level, write_level
from game.content.level import Level, catalog_of, start_battle
from game.content.shipped import shipped
from game.content.soundness import faults, missing_sprites
from game.files import Document, InputError
from game.rules.commands import EndTurn, apply
from game.session.run.active import ActiveRun
from game.session.run.replay import first_difference, read_replay
from tests.conftest import ROOT
from tests.session.run.runs import WAY_OUT, begin, play_floor, step

EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "mods.md").read_text("utf-8"), re.DOTALL)[1]
EXAMPLE_MOD = EXAMPLE[EXAMPLE.index("[creatures") :]
MAP = 'map = """\nh......@\n"""\n'
SLUG = '[creatures.slug]\nlike = "husk"\n'


def read(text):
    return read_level(Document(Path("level.toml"), text.encode()))


@pytest.fixture
def install(home):
    """Makes these the user's mods, as at a new launch."""

    def put(**texts):
        (home / "mods").mkdir(exist_ok=True)
        for old in (home / "mods").iterdir():
            old.unlink()
        for name, text in texts.items():
            (home / "mods" / f"{name}.toml").write_text(text, "utf-8")
        assets.mods.cache_clear()

    yield put
    assets.mods.cache_clear()


def test_the_shipped_tables_pass_the_check_that_mods_do():
    assert [*faults(shipped_tables(), [shipped_tables()]), *missing_sprites(shipped_tables())] == []
    assert list(missing_sprites(released_tables())) == []
    unlimited = [fault.key for fault in faults(released_tables(), [released_tables()])]
    assert unlimited == ["abilities.gaff.cooldown", "abilities.veil.cooldown"]


def test_the_manuals_example_plays_as_a_level_and_is_written_back_whole():
    level = read(EXAMPLE)
    state = start_battle(level)
    (slug,), (husk,) = state.find("slug"), state.find("husk")
    apply(state, EndTurn())
    assert (state.board.point(state.entities.tile[slug]), state.entities.hp[husk]) == ((2, 1), 5)
    assert (state.setup.relics, state.catalog.sprites["nails"]) == (("thick_boots",), "spikes")
    assert read(write_level(level).decode()) == level
    assert "slug" not in catalog().kinds


def test_names_may_be_in_any_letter_case_and_glyphs_in_either():
    level = read('MAP = "q..@"\n[Creatures.Slug]\nLIKE = "Husk"\nGlyph = "Q"\nname = "Big Slug"\nside = "BROOD"\n')
    slug = catalog_of(level).kinds["slug"]
    assert (level.map, slug.name, slug.side) == ("Q..@\n", "Big Slug", "brood")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('[creatures.slug]\nhp = 2\nlike = "hsk"', 3, "unknown creature 'hsk'; did you mean 'husk'"),
        (SLUG + 'glyph = "H"', 3, "stands for 'husk' already"),
        (SLUG + 'glyph = "Q"\n[objects.nail]\nlike = "spikes"\nglyph = "Q"', 6, "stands for 'slug' already"),
        ('[objects.gate]\nglyph = "1"', 2, "stands for 'minotaur' already"),
        (SLUG + 'glyph = "#"', 3, "a glyph is one letter"),
        (SLUG + 'glyph = "AB"', 3, "a glyph is one letter"),
        ('\n[creatures.slug]\nside = "brood"', 2, "has no sprite"),
        (SLUG + 'sprite = "huskk"', 3, "unknown sprite 'huskk'"),
        (SLUG + "sprite = [3]", 3, "unknown sprite"),
        (SLUG + "hp = 0", 3, "hp must be from 1 to 999"),
        (SLUG + "speed = 4000000000", 3, "speed must be from 0 to 8"),
        (SLUG + "speed = 1.5", 3, "expected a whole number"),
        (SLUG + "sped = 1", 3, "did you mean 'speed'"),
        (SLUG + 'name = "a\\u0000"', 3, "no control codes"),
        (SLUG + 'gait = "fly"', 3, "unknown gait 'fly'"),
        (SLUG + 'traits = [\n{ type = "charges" },\n{ type = "burst" },\n]', 5, "did you mean 'bursts'"),
        (SLUG + 'traits = [{ type = "bursts" }]', 3, "'damage' is missing"),
        (SLUG + '[[creatures.slug.traits]]\ntype = "bursts"\ndamage = 1\ndmage = 1', 6, "did you mean 'damage'"),
        (SLUG + 'traits = [{ type = "swallows" }]', 3, "is for the sort fixture, not creature"),
        ('[objects.lamp]\nlike = "brazier"\ntraits = [{ type = "kindles", into = "x" }]', 3, "unknown kind 'x'"),
        ('[objects.pit]\ntraits = [{ type = "swallows" }, { type = "pierces" }]', 2, "choose one"),
        ('[abilities.bash]\neffects = [{ type = "daze" }, { type = "swap" }]', 2, "must be the first"),
        (
            '[relics.odd]\nbuild = "b"\nicon = "boot"\ncharm = { type = "sturdier", kinds = ["pit"], by = -1 }',
            4,
            "by must be from 0",
        ),
        ('[objects.lever]\ntraits = [{ type = "switches", down = "pit", up = "pit", damage = 1 }]', 2, "twice"),
        ('[objects.stairs]\nside = "brood"', 2, "keeps its sort"),
        ('[objects.slug]\nlike = "husk"', 1, r"belongs under \[creatures\]"),
        ('[creatures.husk]\nglyph = "Q"', 2, "keeps its glyph"),
        ('[creatures]\nlike = "husk"', 2, "must be a table"),
        ('[explorers.monk]\nlike = "warden"', 1, "not added"),
        ('[explorers.warden]\nabilities = ["bash", "pick", "pray"]', 2, "unknown ability for a class 'pray'"),
        ("[abilities.bash]\ncooldown = 0", 2, "cooldown must be from 1"),
        ('[abilities.bash]\neffects = [{ type = "place", kind = "keg" }]', 2, "aim is bare or floor, not foe"),
        ('[abilities.pitfall]\naim = "floor"', 2, "needs the aim bare"),
        ('[abilities.more]\nupgrades = "nothing"', 2, "unknown ability 'nothing'"),
        ('[abilities.bash]\nicon = "none"', 2, "unknown sprite 'none'"),
        ('[relics.odd]\nbuild = "b"\nicon = "boot"\ncharm = { type = "parting", kind = "warden" }', 4, "is explorer"),
        ('[sprites]\nslug = """\nkk\nk\n"""', 2, "of one length"),
        ('[sprites]\nslug = "k€"', 2, "not a colour"),
        ("[sprites]\nslug = 3", 2, "rows of colours"),
        ("\n[creature.slug]", 2, "did you mean 'creatures'"),
    ],
)
def test_a_mistake_is_reported_with_its_line_in_a_level_and_in_a_mod(install, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(MAP + text)
    assert caught.value.line == line + MAP.count("\n")
    install(broken=text, sound="[creatures.rat]\nhp = 9")
    (error,) = mods().left_out
    assert (error.path.name, error.line, error.cause) == ("broken.toml", line, caught.value.cause)
    assert (mods().names, catalog().kinds["rat"].hp) == (("sound",), 9)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SLUG + MAP, 3, "'map' must come before the first"),
        (MAP + '[legend]\nq = "gate"\nQ = "slug"', 6, "unknown kind 'slug'"),
        (MAP + '[legend]\n"#" = "gate"', 5, "cannot stand for a kind"),
        (SLUG, 1, "this is a mod"),
    ],
)
def test_a_mistake_that_only_a_level_can_make(text, line, cause):
    with pytest.raises(InputError, match=f"line {line}: .*{cause}"):
        read(text)


def test_a_level_made_in_python_is_checked_too():
    with pytest.raises(InputError, match=r"creatures\.husk\.hp"):
        start_battle(Level(map="h.@\n", creatures={"husk": {"hp": -1}}))


def test_a_mod_reaches_the_users_levels_and_not_the_shipped_ones(install):
    install(slugs=EXAMPLE_MOD, then='[creatures.snail]\nlike = "slug"')
    assert start_battle(read('map = "Q..@"')).find("slug")
    assert catalog().sprites["snail"] == catalog().sprites["slug"]
    assert all(catalog_of(level).kinds["husk"].hp != 5 for level in shipped().values())
    assert start_battle(read('map = "Q..@"\n[creatures.imp]\nlike = "rat"\nglyph = "Q"')).find("imp")


def test_a_modded_run_says_so_and_outlives_its_mod(install):
    install(slugs=EXAMPLE_MOD)
    active = begin()
    active.run.relics = ("thick_boots",)
    play_floor(active.run, WAY_OUT + " Q....")
    active.run.trail = (1, 1)
    step(active, 2).save()
    active.close()
    install()
    active = ActiveRun.resume()
    assert active.battle.state.catalog.kinds["husk"].hp == 5
    assert (active.summary.label, active.summary.sets_records) == ("Full run, modded", False)
    assert first_difference(read_replay(Document(Path("run.json"), active.replay()))) is None
    active.run.catch_up()
    assert ("thick_boots" in active.run.catalog.relics, "slug" in active.run.catalog.kinds) == (True, False)
    active.close()


def test_the_tables_in_someone_elses_replay_are_checked():
    active = step(begin(), 2)
    active.close()
    file = json.loads(active.replay())
    file["tables"][active.run.under]["kinds"]["husk"]["hp"] = 2**40
    with pytest.raises(InputError, match=r"kinds\.husk\.hp"):
        read_replay(Document(Path("run.json"), json.dumps(file).encode()))


def test_check_lists_every_mistake_and_convert_keeps_a_levels_kinds(watershed, tmp_path):
    (tmp_path / "bad.toml").write_text(SLUG + 'hp = 0\nglyph = "h"\n[abilities.bash]\nrange = "far"')
    (tmp_path / "level.toml").write_text(EXAMPLE)
    (tmp_path / "mod.toml").write_text(EXAMPLE_MOD)
    rows = json.loads(watershed("check", "bad.toml", "level.toml", "mod.toml", "--json").stdout)
    assert [[error["line"] for error in row["errors"]] for row in rows] == [[3, 4, 6], [], []]
    assert "2 creatures" in rows[1]["summary"]
    assert watershed("convert", "level.toml", "copy.toml").returncode == 0
    assert read((tmp_path / "copy.toml").read_text()) == read(EXAMPLE)


def test_the_bots_play_with_the_largest_numbers():
    own = {"spikes": {"hazard": 99}, "pilgrim": {"hp": 999}}
    state = start_battle(Level(map="h.^.@P...>\n", objective="pilgrim", objects=own))
    assert len(list(play(state, BOTS["novice"], 0, 1))) == 1
