"""One maze, searched in the order that the argument names: bfs, astar or dfs."""

import heapq
import random
import sys

ROW_COUNT, COLUMN_COUNT = 13, 17
GOAL = (ROW_COUNT - 1, COLUMN_COUNT - 1)

random.seed(11)
grid = [random.choices("#.", [1, 3], k=COLUMN_COUNT) for _ in range(ROW_COUNT)]
grid[GOAL[0]][GOAL[1]] = "."
queue, count = [(0.0, 0, (0, 0))], 0
while queue and grid[GOAL[0]][GOAL[1]] != "v":
    _, depth, (row, column) = heapq.heappop(queue)
    grid[row][column], count = "v", count + 1
    for y, x in [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]:
        if 0 <= y < ROW_COUNT and 0 <= x < COLUMN_COUNT and grid[y][x] == ".":
            grid[y][x] = "o"
            estimate = depth + 1.01 * (GOAL[0] - y + GOAL[1] - x)
            priority = {"bfs": depth, "astar": estimate, "dfs": -count}[sys.argv[1]]
            heapq.heappush(queue, (priority, depth + 1, (y, x)))
    print(f"{count} expanded", *("".join(cells) for cells in grid), sep="\n")
