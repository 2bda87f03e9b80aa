"""Writes a small and a large input for each layout into the current directory."""

import json
import math
import random
from collections.abc import Iterator
from pathlib import Path


def generate_stacks(disk_count: int) -> Iterator[str]:
    pegs = [list(range(disk_count, 0, -1)), [], []]
    yield " ".join(map(str, pegs))
    for move in range(1, 2**disk_count):
        pegs[((move | move - 1) + 1) % 3].append(pegs[(move & move - 1) % 3].pop())
        yield " ".join(map(str, pegs))


def generate_bars(item_count: int) -> Iterator[str]:
    items = random.sample(range(1, item_count + 1), item_count)
    yield str(items)
    for end in range(item_count - 1, 0, -1):
        for index in range(end):
            if items[index] > items[index + 1]:
                items[index : index + 2] = items[index + 1], items[index]
                yield str(items)


def generate_hex(side: int) -> Iterator[str]:
    rows = [["."] * side for _ in range(side)]
    for move, cell in enumerate(random.sample(range(side * side), side * side * 2 // 3)):
        rows[cell // side][cell % side] = "XO"[move % 2]
        yield "".join(" " * index + " ".join(row) + "\n" for index, row in enumerate(rows))


def generate_heatmap(side: int) -> Iterator[str]:
    for step in range(3 * side):
        for row in range(side):
            waves = (math.sin((row + column + step) / 9) for column in range(side))
            yield " ".join(f"{value * row:.2f}" for value in waves)
        yield ""


def generate_marks(side: int) -> Iterator[str]:
    yield json.dumps({"board": [random.choices(range(1, 10), k=side) for _ in range(side)]})
    cells = sorted(([row, column] for row in range(side) for column in range(side)), key=sum)
    for count in range(side, len(cells), side // 4):
        path = [[index, index] for index in range(sum(cells[count]) // 2)]
        marks = {"visited": cells[: count - side], "frontier": cells[count - side : count]}
        yield json.dumps({"marks": marks, "path": path})


def generate_moves(move_count: int) -> Iterator[str]:
    yield "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n"
    yield "ULLDRR" * (move_count // 6)


def generate_tours(point_count: int) -> Iterator[str]:
    points = [(random.randrange(1000), random.randrange(1000)) for _ in range(point_count)]
    points.sort()
    for _ in range(point_count):
        start = random.randrange(point_count - 6)
        points[start : start + 6] = points[start : start + 6][::-1]
        yield str(points)


random.seed(1)
for generate, sizes in [
    (generate_stacks, (4, 13)),
    (generate_bars, (10, 200)),
    (generate_hex, (5, 40)),
    (generate_heatmap, (10, 100)),
    (generate_marks, (10, 100)),
    (generate_moves, (30, 30_000)),
    (generate_tours, (20, 1000)),
]:
    for size_name, size in zip(["small", "large"], sizes):
        name = generate.__name__.removeprefix("generate_")
        Path(f"{name}-{size_name}.txt").write_text("\n".join(generate(size)) + "\n")
