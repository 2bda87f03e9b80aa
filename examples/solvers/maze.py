"""Floods a random maze from one corner, and prints it after each wave, then with the way through.

python maze.py | puzzlereel boards -o maze.gif
"""

import random

Cell = tuple[int, int]

SIDE = 41
START, GOAL = (1, 1), (SIDE - 2, SIDE - 2)
WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

random.seed(3)
maze = [["#"] * SIDE for _ in range(SIDE)]


def show(caption: str) -> None:
    print(caption, *("".join(row) for row in maze), sep="\n")


def dig() -> None:
    maze[1][1] = " "
    doors = [(START, way) for way in WAYS]
    while doors:
        (y, x), (dy, dx) = doors.pop(random.randrange(max(len(doors) - 8, 0), len(doors)))
        room = (y + 2 * dy, x + 2 * dx)
        if 0 < min(room) and max(room) < SIDE and maze[room[0]][room[1]] == "#":
            maze[y + dy][x + dx] = maze[room[0]][room[1]] = " "
            doors += [(room, way) for way in WAYS]


def flood() -> dict[Cell, Cell]:
    came_from, wave, distance = {START: START}, [START], 0
    while GOAL not in came_from:
        for y, x in wave:
            maze[y][x] = "~"
        show(f"Distance {distance}")
        reached = {(y + dy, x + dx): (y, x) for y, x in wave for dy, dx in WAYS}
        wave = [(y, x) for y, x in reached if maze[y][x] == " "]
        came_from |= {cell: reached[cell] for cell in wave}
        distance += 1
    return came_from


dig()
parents, here = flood(), GOAL
while maze[here[0]][here[1]] != "*":
    maze[here[0]][here[1]] = "*"
    here = parents[here]
show("The shortest way")
