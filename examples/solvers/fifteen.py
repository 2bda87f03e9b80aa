"""Solves a 15-puzzle with A*, and prints each position. It knows nothing of puzzlereel.

python fifteen.py | puzzlereel boards -o fifteen.gif
"""

import heapq
from collections.abc import Iterator

Board = tuple[int, ...]

START: Board = (5, 1, 4, 8, 7, 3, 2, 11, 9, 0, 14, 10, 6, 13, 15, 12)
GOAL: Board = (*range(1, 16), 0)


def steps_apart(one: int, two: int) -> int:
    return abs(one // 4 - two // 4) + abs(one % 4 - two % 4)


def distance(board: Board) -> int:
    return sum(steps_apart(cell, tile - 1) for cell, tile in enumerate(board) if tile)


def neighbours(board: Board) -> Iterator[Board]:
    gap = board.index(0)
    for cell in range(16):
        if steps_apart(cell, gap) == 1:
            tiles = list(board)
            tiles[gap], tiles[cell] = tiles[cell], 0
            yield tuple(tiles)


def solve() -> list[Board]:
    waiting, seen = [(distance(START), [START])], set()
    while (way := heapq.heappop(waiting)[1])[-1] != GOAL:
        if way[-1] not in seen:
            seen.add(way[-1])
            for board in neighbours(way[-1]):
                heapq.heappush(waiting, (len(way) + distance(board), [*way, board]))
    return way


for move, position in enumerate(solve()):
    print(f"Move {move}" if move else "Start")
    for row in range(0, 16, 4):
        print(*position[row : row + 4])
