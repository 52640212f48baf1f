"""Outrun the hounds and catch the hare. Arrows move, and Tab shows the hounds' field. The animals avoid mud."""

import numpy as np
import pygame

from game.mazes import generate
from game.nav import Board, NavigationService, downhill, flee_field
from game.ui.overlay import FieldOverlay

TILE = 32
KEYS = {pygame.K_UP: (0, -1), pygame.K_RIGHT: (1, 0), pygame.K_DOWN: (0, 1), pygame.K_LEFT: (-1, 0)}

floor = generate(14, 9, seed=3, braid=1).passable
mud = np.random.default_rng(3).random(floor.shape) < 0.1
board, navigation = Board(floor, costs=np.where(mud, 4, 1)), NavigationService()
you, hare, hounds, turn, outcome, debug = (1, 1), (9, 5), [(27, 1), (27, 17), (1, 17)], 0, "", False

pygame.display.init()
screen = pygame.display.set_mode((board.width * TILE, board.height * TILE))
pygame.key.set_repeat(200, 110)
event = pygame.Event(pygame.NOEVENT)
while event.type != pygame.QUIT:
    key = event.key if event.type == pygame.KEYDOWN else None
    debug ^= key == pygame.K_TAB
    if key in KEYS and not outcome and floor[you[1] + KEYS[key][1], you[0] + KEYS[key][0]]:
        you, turn = (you[0] + KEYS[key][0], you[1] + KEYS[key][1]), turn + 1
        if turn % 2 and you != hare and you not in hounds:  # you take two steps to their one
            hare = downhill(flee_field(board, [you]), hare, blocked=[you, *hounds]) or hare
            hounds = downhill(navigation.nearest(board, [you]), hounds, blocked=[hare], solid=True)
        outcome = "The hounds caught you" if you in hounds else "You caught the hare" if you == hare else ""
    pygame.display.set_caption(outcome or "Catch the white hare. Arrows move, and Tab shows the field")
    screen.fill("gray7")
    for y, x in np.argwhere(floor):
        screen.fill("tan4" if mud[y, x] else "gray25", (x * TILE, y * TILE, TILE, TILE))
    if debug:
        FieldOverlay(navigation.nearest(board, [you])).draw(screen, TILE)
    for colour, (x, y) in ("white", hare), ("gold", you), *(("red", hound) for hound in hounds):
        pygame.draw.circle(screen, colour, ((x + 0.5) * TILE, (y + 0.5) * TILE), TILE * 0.35)
    pygame.display.flip()
    event = pygame.event.wait()
