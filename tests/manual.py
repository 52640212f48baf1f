"""Remakes the manual's pictures from the real game: `python -m tests.manual`."""

import os
import tempfile
from math import dist
from pathlib import Path

import pygame
from PIL import Image

from game.content.campaign import first_floor
from game.content.level import DEFAULT_PARTY, recruit, start_battle
from game.rules.commands import EndTurn, legal_moves
from game.session.battle import Battle
from game.session.modes.mode import Mode
from game.ui.battle.outlook import Outlook
from game.ui.battle.screen import BattleScreen
from tests.ui.driver import Driver
from tests.ui.scenes import SCENES, view

DOCS = Path(__file__).parent.parent / "docs"


def take_pictures(window):
    """Of each scene that a page shows."""
    pages = "".join(page.read_text(encoding="utf-8") for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")))
    for name in SCENES:
        if f"images/{name}.png" in pages:
            view(window, name)
            as_image(window).save(DOCS / "images" / f"{name}.png", optimize=True)


def as_image(window):
    return Image.frombytes("RGB", window.app.window.size, pygame.image.tobytes(window.picture(), "RGB"))


def telling_step():
    """The first floor on which one step, with no Flare, turns a column into a pit."""
    for seed in range(1000):
        level = first_floor(seed)
        state = start_battle(level, party=[recruit(key) for key in DEFAULT_PARTY])
        before = Outlook(state)
        for move in (move for who in state.explorers() for move in legal_moves(state, who)):
            here, after = state.board.point(state.entities.tile[move.explorer]), Outlook(state, move)
            fallen = sum(death.cause == "pit" for death in after.deaths.values())
            is_clean = not before.kills and not any(after.damage[friend] for friend in after.friends)
            if dist(here, move.to) == 1 and fallen >= 3 and is_clean and before.damage.total():
                return level, state, move
    raise LookupError("no first floor opens so")


def film_the_planner(window, frames=110, seconds_each=0.1):
    level, state, move = telling_step()
    view(window, lambda window: window.show(BattleScreen(window.app, Mode(level, Battle(state)))))
    screen, pictures = window.screen, []

    def film(seconds):
        for _ in range(round(seconds / seconds_each)):
            window.app.frame(seconds_each)
            pictures.append(as_image(window).resize((960, 540), Image.Resampling.LANCZOS))

    screen.select(move.explorer)
    film(0.7)
    screen.do(move)
    film(1.1)
    screen.do(EndTurn())
    film(1.5)
    screen.watch_planner()
    while len(pictures) < frames and screen.autoplay:
        # The time that it spends thinking is left out.
        film(seconds_each) if screen.script or screen.view.playback else window.app.frame(seconds_each)
    palette = pictures[len(pictures) // 2].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(DOCS / "images" / "play.gif", save_all=True, append_images=rest, duration=seconds_each * 1000, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "WATERSHED_HOME": home}
        window = Driver()
        take_pictures(window)
        film_the_planner(window)
        window.close()
