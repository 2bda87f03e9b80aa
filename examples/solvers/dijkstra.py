"""Dijkstra's algorithm on a grid of costs, as JSON with marks and a path."""

import heapq
import json
import random

ROW_COUNT, COLUMN_COUNT = 9, 13
Cell = tuple[int, int]

random.seed(4)
costs = [[random.randint(1, 9) for _ in range(COLUMN_COUNT)] for _ in range(ROW_COUNT)]
print(json.dumps({"board": costs}))

queue: list[tuple[int, Cell, list[Cell]]] = [(0, (0, 0), [])]
visited: set[Cell] = set()
while (ROW_COUNT - 1, COLUMN_COUNT - 1) not in visited:
    cost, (row, column), path = heapq.heappop(queue)
    if (row, column) in visited:
        continue
    visited.add((row, column))
    path = [*path, (row, column)]
    for cell in [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]:
        if 0 <= cell[0] < ROW_COUNT and 0 <= cell[1] < COLUMN_COUNT:
            heapq.heappush(queue, (cost + costs[cell[0]][cell[1]], cell, path))
    marks = {"visited": sorted(visited), "frontier": sorted({it[1] for it in queue} - visited)}
    print(json.dumps({"marks": marks, "path": path, "caption": f"cost {cost}"}))
