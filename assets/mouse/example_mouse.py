"""A flood-fill mouse for the mms protocol. It needs only Python.

Commands go to stdout, one a line, and replies come from stdin. Anything for people goes to stderr.
"""

import sys
from collections import deque

STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)  # north, east, south, west


def ask(command):
    print(command, flush=True)
    return input()


width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
centre = {(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)}
walls = set()  # (cell, direction)


def beside(cell, direction):
    return cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]


def exits(cell):
    """Every way out that is not known to be a wall."""
    for direction in range(4):
        x, y = beside(cell, direction)
        if 0 <= x < width and 0 <= y < height and (cell, direction) not in walls:
            yield direction, (x, y)


def flood(targets):
    distances, queue = dict.fromkeys(targets, 0), deque(targets)
    while queue:
        cell = queue.popleft()
        for _, other in exits(cell):
            if other not in distances:
                distances[other] = distances[cell] + 1
                queue.append(other)
    return distances


def sense(cell, heading):
    for command, turn in ("wallLeft", 3), ("wallFront", 0), ("wallRight", 1):
        direction = (heading + turn) % 4
        if ask(command) == "true":
            walls.update({(cell, direction), (beside(cell, direction), (direction + 2) % 4)})
            print("setWall", *cell, "nesw"[direction])


def travel(cell, heading, targets, colour):
    while cell not in targets:
        sense(cell, heading)
        distances = flood(targets)
        if cell not in distances:
            print("No path", file=sys.stderr)
            sys.exit()
        print("setColor", *cell, colour)
        print("setText", *cell, distances[cell])
        direction, cell = min(exits(cell), key=lambda way: (distances[way[1]], way[0] != heading))
        for command in ([], ["turnRight"], ["turnRight"] * 2, ["turnLeft"])[(direction - heading) % 4]:
            ask(command)
        ask("moveForward")
        heading = direction
    return cell, heading


pose = (0, 0), 0
for name, targets, colour in ("goal", centre, "B"), ("start", {(0, 0)}, "V"), ("goal again", centre, "G"):
    pose = travel(*pose, targets, colour)
    print(f"Reached the {name}; score {ask('getStat score')}", file=sys.stderr)
