"""Who leads a race."""

from game.ui.mouse.lane import Lane


def standing(first: Lane, second: Lane) -> str:
    """Mice that explore for the shortest route race to prove it. Any other pair races for the quickest run."""
    for_time = any(lane.program or lane.entrant == "racer" for lane in (first, second))
    return _by_time(first, second) if for_time else _by_proof(first, second)


def _by_time(first: Lane, second: Lane) -> str:
    times = sorted((round(best, 2), lane.name) for lane in (first, second) if (best := lane.best_seconds) is not None)
    is_over = first.is_over and second.is_over
    match times:
        case [(best, _), (other, _)] if best == other:
            return f"{'A tie' if is_over else 'Level'}: both have a run of {best:.2f} s."
        case [(best, leader), (other, _)]:
            return f"{leader} {'wins' if is_over else 'leads'}: its best run is {other - best:.2f} s quicker."
        case [(_, leader)]:
            return f"Only {leader} has reached the goal."
    return "Neither reached the goal." if is_over else "Who will drive the quickest run?"


def _by_proof(first: Lane, second: Lane) -> str:
    proofs = sorted((proven, lane.name) for lane in (first, second) if (proven := lane.frame.proven) is not None)
    match proofs:
        case [(best, _), (other, _)] if best == other:
            return f"A tie: both proved the route after {best:,} cells."
        case [(best, winner), (other, _)]:
            return f"{winner} wins: it proved the route with {1 - best / other:.0%} less driving."
        case [(best, leader)]:
            return f"{leader} proved the route after {best:,} cells."
    return (
        "Neither proved a route." if first.is_over and second.is_over else "Who will prove the route with less driving?"
    )
