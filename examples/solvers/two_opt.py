"""2-opt on random cities. It prints the tour after each improvement."""

import itertools
import random
from math import dist

random.seed(2)
tour = [(round(random.uniform(0, 150)), round(random.uniform(0, 100))) for _ in range(40)]
tour.append(tour[0])
print(tour)
is_improving = True
while is_improving:
    is_improving = False
    for start, end in itertools.combinations(range(1, len(tour)), 2):
        a, b, c, d = tour[start - 1], tour[start], tour[end - 1], tour[end]
        if dist(a, c) + dist(b, d) < dist(a, b) + dist(c, d) - 1e-9:
            tour[start:end] = reversed(tour[start:end])
            is_improving = True
            print(tour)
