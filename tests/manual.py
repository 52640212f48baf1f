"""Remakes the manual's generated parts from the real game: `python -m tests.manual`."""

import os
import tempfile
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

from game.content.assets import catalog
from game.content.level import recruit

DOCS = Path(__file__).parent.parent / "docs"


def table(title, header, rows):
    lines = ("| " + " | ".join(map(str, row)) + " |\n" for row in (header, ["---"] * len(header), *rows))
    return f"\n## {title}\n\n{''.join(lines)}"


def cast_page():
    data = catalog()

    def ability_rows():
        for key, kind in data.kinds.items():
            for place, name in enumerate(recruit(key, veteran=True).abilities[1:] if kind.abilities else ()):
                ability = data.abilities[name]
                who = f"**{kind.name}**: {kind.hp} health, moves {kind.speed}" if place == 0 else ""
                yield who, ability.name, ability.text, ability.cooldown

    beings = [kind for kind in data.kinds.values() if kind.is_creature]
    things = [kind for kind in data.kinds.values() if kind.glyph and not kind.is_creature]
    upgrades = [
        (data.abilities[one.upgrades].name, one.name, one.text) for one in data.abilities.values() if one.upgrades
    ]
    return (
        "# The cast\n\nThis page is made from `assets/` by `python -m tests.manual`.\n"
        + table("Classes", ("Class", "Ability", "Does", "Every N rounds"), ability_rows())
        + f"\nEach class's third ability is earned in a run. Everyone also has Hands. {data.abilities['hands'].text}\n"
        + table(
            "Creatures",
            ("Creature", "Family", "Health", "Speed", "Bite", "Twist"),
            [(kind.name, kind.side.title(), kind.hp, kind.speed, kind.bite, kind.text) for kind in beings],
        )
        + table("Objects", ("Object", "Does"), [(kind.name, kind.text) for kind in things])
        + table("Objectives", ("Objective", "How"), [(one.name, one.text) for one in data.objectives.values()])
        + table("Upgrades", ("Of", "Upgrade", "Does"), upgrades)
        + table("Relics", ("Relic", "Build", "Does"), [(one.name, one.build, one.text) for one in data.relics.values()])
    )


if __name__ == "__main__":
    from tests.screenshots import take_all

    (DOCS / "cast.md").write_text(cast_page(), encoding="utf-8")
    with tempfile.TemporaryDirectory() as home:
        os.environ["WATERSHED_HOME"] = home
        take_all(DOCS / "images")
