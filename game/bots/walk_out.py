"""Finishing a floor that is already won."""

from game.nav.field import flat_field
from game.rules.commands import Command, EndTurn, Move, legal_moves, perform
from game.rules.harm import hurts_party
from game.rules.state import State

_PATIENCE = 8  # rounds


def walk_out(state: State) -> list[Command] | None:
    """Commands that take everyone straight to the stairs unhurt, if simply walking there does that."""
    if state.outcome or not state.stairs_open:
        return None
    trial, commands = state.copy(), list[Command]()
    to_stairs = flat_field(state.board, [state.entities.tile[stairs] for stairs in state.find("stairs")]).view("u4")

    def harmless(command: Command) -> bool:
        commands.append(command)
        return not hurts_party(state, perform(trial, command))

    def remaining(move: Move) -> int:
        return int(to_stairs[state.board.tile(move.to)])

    for _ in range(_PATIENCE):
        for explorer in sorted(trial.explorers(), key=lambda explorer: to_stairs[trial.entities.tile[explorer]]):
            move = min(legal_moves(trial, explorer), key=remaining, default=None)
            if move and not harmless(move):
                return None
        if trial.outcome:
            return commands
        if not harmless(EndTurn()):
            return None
    return None
