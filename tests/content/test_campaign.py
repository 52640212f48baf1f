"""The maps, and what the story's data names."""

import pytest

from game.content import campaign, story
from game.content.assets import catalog
from game.content.level import Level
from game.content.sprites import sprite_grids
from game.rules.state import Wave


def ways_through(chart, stop=None):
    return [(way, *rest) for way in chart.after(stop) for rest in ways_through(chart, way)] or [()]


@pytest.mark.parametrize("act", range(len(campaign.ACTS)))
def test_every_way_through_a_map_forks_is_half_held_and_passes_a_forge_to_the_boss(act):
    for seed in range(40):
        chart = campaign.chart(seed, act)
        ways = ways_through(chart)
        assert {stop for way in ways for stop in way} == {stop for step in chart.steps for stop in step}
        for way in ways:
            kinds = [stop.kind for stop in way]
            assert kinds[-2:] == ["forge", "boss"]
            assert kinds.count("held") + kinds.count("hard") >= max(1, kinds.count("crossing"))
            assert any(len(chart.after(stop)) > 1 for stop in way)
        scenes = [stop.subject for stop in chart.beyond(None) if stop.kind == "scene"]
        assert len(set(scenes)) == len(scenes)


def test_a_hard_floor_and_the_first_peril_bring_more_creatures():
    def crowd(stops, difficulty=0):
        return sum(len(wave.creatures) for stop in stops for wave in campaign.level_at(stop, difficulty).waves)

    hard = [stop for seed in range(3) for stop in campaign.chart(seed, 0).beyond(None) if stop.kind == "hard"]
    held = [stop._replace(kind="held") for stop in hard]
    assert min(crowd(hard), crowd(held, 1)) > 1.15 * crowd(held)


def test_a_dare_is_set_only_where_it_can_be_done():
    def deeds(drawing, crowd=40, **keys):
        waves = (Wave(1, (0, 0), ("rat",) * crowd),)
        return {dare.deed for dare in campaign.possible_dares(Level(map=drawing, waves=waves, **keys))}

    hoard = catalog().kinds["hoard"].glyph
    assert deeds("@..\n", objective="hold") == {
        "used stoke",
        "used flare",
        "wounds",
        "killed by weapon",
        "nerve",
        "rush",
    }
    assert deeds("@^.\n", objective="hold") - deeds("@^.\n", 8, objective="hold") == {
        "chain of 5",
        "killed by spikes",
        "nerve",
    }
    assert deeds(f"@{hoard}.\n", objective="heist", flood=2) - deeds("@..\n", objective="heist") == {
        "hoards",
        "killed by water",
    }
    assert "used stoke" not in deeds("@..\n", objective="heist")
    assert "rounds" in deeds("@..\n", objective="minotaur") - deeds("@..\n", objective="heist")


def test_the_story_names_only_what_there_is():
    pictures = {scene.sprite for scene in story.scenes().values()} | {kit.icon for kit in story.kits().values()}
    assert pictures <= set(sprite_grids())
    needs = {need for dare in story.dares().values() for need in dare.needs}
    assert needs - set(catalog().kinds) == {"held", "crossing", "boss", "flood", "feud", "rush"}
    assert {scene.act for scene in story.scenes().values()} <= {act.name for act in campaign.ACTS}
    assert all(set(act.voices) in (set(), set(catalog().classes)) for act in campaign.ACTS)
