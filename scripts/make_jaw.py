#!/usr/bin/env python3
"""Prints the jaw of the folding robots in tests/fixtures/scenes: a coiled rod, which decomposes into many hulls.

usage: make_jaw.py > tests/fixtures/scenes/folding/jaw.obj
"""

import math

from make_samples import loft

LENGTH, COIL, ROD = 0.06, 0.009, 0.003  # Metres: along Z, and the radii of the coil and of the rod.
TURNS, RINGS, SIDES = 5, 50, 4


def ring(number: int) -> list:
    turn, height = math.tau * TURNS * number / RINGS, LENGTH * number / RINGS
    corners = [(COIL + ROD * math.cos(a), -ROD * math.sin(a)) for a in (math.tau * i / SIDES for i in range(SIDES))]
    return [(out * math.cos(turn), out * math.sin(turn), height + up) for out, up in corners]


if __name__ == "__main__":
    print(loft([ring(number) for number in range(RINGS + 1)]), end="")
