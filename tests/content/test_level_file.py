import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.files.level_file import read_level, write_level
from game.content.files.problems import doubts
from game.content.generation.floors import generate_floor
from game.content.level import GROUND, Level, glyphs, start_battle
from game.content.shipped import shipped
from game.content.toml_file import has_comments
from game.files import InputError
from game.rules.state import Wave
from tests.conftest import ROOT
from tests.content.samples import LEVEL, document

MANUAL = (ROOT / "docs" / "levels.md").read_text(encoding="utf-8")


def read(text):
    return read_level(document(text, "cellar.toml"))


def test_every_key_is_read():
    level = read(LEVEL)
    assert (level.name, level.objective, level.party, level.rounds) == ("Cellar", "seals", ("piper", "warden"), 9)
    assert level.map.split() == ["#######", "#@@.h*#", "#.#%#.#", "#N.O.>#", "#######"]
    assert level.waves == (Wave(2, (1, 3), ("rat", "husk")),)


@pytest.mark.parametrize(
    "retyped",
    [
        "\ufeff" + LEVEL.replace("\n", "\r\n"),
        LEVEL.replace("\n", "  \n\n"),
        "# My cellar\n\n" + LEVEL.replace("\n#", "\n    #"),
        LEVEL.replace("rounds", "Rounds").replace('"rat"', '"RAT"').replace("h*", "H*").replace("#N.O", "#n.o"),
        LEVEL.replace('"""', "'''"),
        LEVEL.replace("= 9", '= "9"'),
        LEVEL.replace(" = ", "\xa0=\xa0"),
        f"```toml\n{LEVEL}```\n",
    ],
)
def test_a_level_reads_the_same_however_it_was_typed(retyped):
    assert read(retyped) == read(LEVEL)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("rounds", "ronds", 4, "unknown key 'ronds'; did you mean 'rounds'"),
        ("creatures", "creature", 16, "did you mean 'creatures'"),
        ('"husk"', '"huks"', 16, "unknown creature 'huks'; did you mean 'husk'"),
        ('"piper"', '"pipper"', 3, "did you mean 'piper'"),
        ('"seals"', '"seal"', 2, "did you mean 'seals'"),
        ('"seals"', "seals", 2, "put text in straight quotes"),
        ("= 9", '= 9\nscenery = "osuary"', 5, "did you mean 'ossuary'"),
        ("= 9", "= 0", 4, "rounds: expected a whole number from 1"),
        ("= 9", "= 2.5", 4, "rounds: expected a whole number"),
        ("= 9", "= 9\nRounds = 8", 4, "given twice"),
        ("name", "My level\nname", 1, "begin a note with #"),
        ("name", "version = 2\nname", 1, "a newer version"),
        ("round = 2\n", "", 13, "'round' is missing"),
        ("round = 2", "round = 0", 14, "counts from 1"),
        ("round = 2", "round = 2\nflood = 3", 15, "must come before the first [[waves]]"),
        ("[1, 3]", "[3, 1]", 15, "no nest (N) at 3,1"),
        ("#.#%#.#", "#.#?#.#", 8, "'?' is not a map character"),
        ('"""\n#######\n#@@', '"""  \n#######\n#?@', 7, "'?' is not a map character"),
        ('"""\n#######\n#@@', '"""#######\n#?@', 6, "'?' is not a map character"),
        ("@@.h", "@@@@", 7, "4 explorers"),
        ("@@.h", "@@@h", 3, "a class for each"),
        ("@@", "..", 5, "needs an explorer"),
        ("h*", "h.", 5, "no seal (*)"),
        ("#.#%#.#", "#######", 7, "no way to the stairs"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(InputError, match=rf"cellar\.toml, line {line}\b.*{re.escape(cause)}"):
        read(LEVEL.replace(old, new, 1))


def test_a_damaged_level_is_not_mistaken_for_a_drawing_under_a_title():
    with pytest.raises(InputError, match="not valid TOML"):
        read_level(document(LEVEL.replace('map = """', "map"), "cellar.txt"))


def test_a_portcullis_is_a_wall_unless_there_is_a_lever():
    gated = 'objective = "escape"\nmap = "{}@[>"'
    assert read(gated.format("/"))
    with pytest.raises(InputError, match="no way to the stairs"):
        read(gated.format("."))


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"objective": "clear", "map": "@..\n", "waves": ()}, "won at once"),
        ({"flood": 9}, "hurts nobody"),
        ({"rounds": 2}, "too late"),
        ({"waves": (Wave(1, (1, 3), ()),)}, "no creatures"),
    ],
)
def test_what_is_probably_not_meant_is_doubted(changes, doubt):
    assert not list(doubts(read(LEVEL)))
    assert [doubt in found.cause for found in doubts(replace(read(LEVEL), **changes))] == [True]


@given(st.text(min_size=1), st.text())
def test_any_text_survives_saving(name, about):
    level = replace(read(LEVEL), name=name, about=about, seed=0)
    saved = document(write_level(level), "other.toml")
    assert read_level(saved) == level
    assert not has_comments(saved)


def test_shipped_and_generated_levels_survive_saving():
    for level in *shipped().values(), *map(generate_floor, range(5)):
        assert read(write_level(level)) == level


def test_every_map_character_survives_saving():
    level = Level(name="All", map="@" + "".join(glyphs()) + "\n")
    assert read(write_level(level)) == level


def test_comments_are_told_from_walls():
    assert not has_comments(document(LEVEL))
    assert has_comments(document(LEVEL.replace("= 9", "= 9  # tight")))


def test_the_manuals_example_is_a_sound_level_that_uses_every_key():
    example = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    level = read(example)
    assert not list(doubts(level))
    assert len(start_battle(level).explorers()) == 3
    examples = example + (ROOT / "docs" / "mods.md").read_text("utf-8")
    assert [key for key in Level.__struct_fields__ if not re.search(rf"(?m)^(\| `)?\[*{key}\b", examples)] == []


def test_the_manual_lists_every_character_objective_and_class():
    for glyph, key in glyphs().items():
        assert re.search(rf"`{re.escape(glyph)}` {key}[,.]", MANUAL)
    classes = [key for key, kind in catalog().kinds.items() if kind.abilities]
    assert all(f"`{name}`" in MANUAL for name in (*GROUND, *catalog().objectives, *classes))
