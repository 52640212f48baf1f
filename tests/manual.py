"""Remakes the manual's generated parts from the real game: `python -m tests.manual`."""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from game.content.assets import catalog
from game.content.level import recruit
from tests.ui.driver import Driver
from tests.ui.scenes import SCENES, view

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

    def source(relic):
        return (
            f"wakes with {relic.wakes_at} of its build" if relic.wakes_at else "boss" if relic.prize else relic.rarity
        )

    lent = [data.abilities[relic.lends] for relic in data.relics.values() if relic.lends]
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
        + table(
            "Lent by relics",
            ("Ability", "Does", "Every N rounds"),
            [(one.name, one.text, one.cooldown) for one in lent],
        )
        + table("Upgrades", ("Of", "Upgrade", "Does"), upgrades)
        + table(
            "Relics",
            ("Relic", "Build", "Found", "Does"),
            [(one.name, one.build, source(one), one.text) for one in data.relics.values()],
        )
    )


def take_pictures(window):
    """Of each scene that a page shows."""
    pages = "".join(page.read_text(encoding="utf-8") for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")))
    for name in SCENES:
        if f"images/{name}.png" in pages:
            view(window, name)
            as_image(window).save(DOCS / "images" / f"{name}.png", optimize=True)


def as_image(window):
    return Image.frombytes("RGB", window.app.window.size, pygame.image.tobytes(window.picture(), "RGB"))


def film_the_planner(window, frames=130, seconds_each=0.1):
    view(window, "battle")
    window.screen.watch_planner()
    pictures = []
    while len(pictures) < frames and window.screen.autoplay:
        window.app.frame(seconds_each)
        if window.screen.script or window.screen.view.playback:  # leaving out the time that it spends thinking
            pictures.append(as_image(window).resize((960, 540), Image.Resampling.LANCZOS))
    palette = pictures[len(pictures) // 2].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(DOCS / "images" / "play.gif", save_all=True, append_images=rest, duration=seconds_each * 1000, loop=0)


if __name__ == "__main__":
    (DOCS / "cast.md").write_text(cast_page(), encoding="utf-8")
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "WATERSHED_HOME": home}
        window = Driver()
        take_pictures(window)
        film_the_planner(window)
        window.close()
