"""A player who has understood nothing about the field."""

from game.nav.field import flat_field
from game.rules.aiming import handiwork
from game.rules.commands import legal_acts, legal_moves, perform


def walk_up_and_hit(state, rng):
    """Each explorer heads for the open stairs, or else the nearest creature, and digs or uses their basic attack."""
    trial, commands = state.copy(), []
    for explorer in state.explorers():
        for options in _blows, _steps, _blows:
            if not trial.outcome and explorer in trial.explorers() and (found := options(trial, explorer)):
                commands.append(rng.choice(found))
                perform(trial, commands[-1])
    return commands


def _blows(state, explorer):
    basic = state.setup.party[explorer].abilities[1]

    def is_plain(act):
        tile = state.board.tile(act.target)
        if act.ability == "hands":
            return handiwork(state, tile) == "dig"
        return act.ability == basic and state.body_at[tile] in state.creatures()

    return list(filter(is_plain, legal_acts(state, explorer)))


def _steps(state, explorer):
    goals = state.find("stairs") if state.stairs_open else state.creatures().tolist()
    field = flat_field(state.terrain.board_for("dig"), [state.entities.tile[goal] for goal in goals]).view("u4")
    moves = {move: field[state.board.tile(move.to)] for move in legal_moves(state, explorer)}
    nearest = min([*moves.values(), field[state.entities.tile[explorer]] - 0.5])
    return [move for move, steps in moves.items() if steps == nearest]
