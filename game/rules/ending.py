"""What a battle's end is called."""

from game.rules.state import State


def end_battle(state: State) -> None:
    survivors = len(state.survivors())
    is_whole = survivors == len(state.party) or (state.objective.rule.forgives_falls and bool(state.explorers()))
    state.outcome = "lost" if not survivors else "won" if is_whole and not state.failed else "survived"
    if state.failed:  # the embers were kept in what was lost
        state.embers = 0
