"""A plain way to hold a keep, with no look-ahead: stand behind the hungrier open gate, and mind the lever."""

import numpy as np

from game.nav.field import flat_field
from game.rules.aiming import targets
from game.rules.commands import Act, Move, apply, why_not
from game.rules.walking import routes

MINDER = 2


def keeper(state, rng):
    state, commands = state.copy(), []
    board, tiles = state.board, state.entities.tile

    def attempt(command):
        if isinstance(apply(state, command), list):
            commands.append(command)

    def is_west(entity):
        return board.point(tiles[entity])[0] < board.width // 2

    lanes = {}
    for altar in state.find("altar"):
        lanes.setdefault((is_west(altar), board.point(tiles[altar])[1]), []).append(altar)
    open_lanes = [altars for (west, _), altars in lanes.items() if west == is_west(state.find("archway")[0])]
    hungriest = max(open_lanes or lanes.values(), key=lambda lane: sum(state.entities.hp[a] for a in lane), default=[])
    to_stairs, levers = flat_field(board, [tiles[state.find("stairs")[0]]]), state.find("lever")
    for explorer in state.explorers():
        steps = to_stairs
        if hungriest and explorer == MINDER and levers:
            steps = flat_field(board, [tiles[levers[0]]])
            if not open_lanes:
                attempt(Act(explorer, "hands", board.point(tiles[levers[0]])))
        elif hungriest:
            to_altar = flat_field(board, [tiles[altar] for altar in hungriest])
            length = to_altar[to_stairs.tolist().index(0)]
            post = np.flatnonzero((to_stairs == 8 - explorer) & (to_altar + to_stairs == length))
            steps = flat_field(board, post[:1].tolist()) if post.size else to_stairs
        safe = [
            tile
            for tile, path in routes(state, explorer).items()
            if 0 <= steps[tile] < steps[path[0]]
            if not any(state.fixture_at[step] >= 0 and state.kind(state.fixture_at[step]).hazard for step in path)
        ]
        if safe:
            attempt(Move(explorer, board.point(min(safe, key=steps.item))))
        weapon = state.setup.party[explorer].abilities[1]
        if tiles[explorer] and not why_not(state, explorer, weapon):
            for tile in targets(state, explorer, state.catalog.abilities[weapon]):
                if state.body_at[tile] >= 0 and state.kind(state.body_at[tile]).is_creature:
                    attempt(Act(explorer, weapon, board.point(tile)))
    return commands
