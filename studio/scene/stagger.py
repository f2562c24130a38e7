"""The order in which many things take their turns: letters, words, lines or copies."""

import numpy as np

from studio.foundation.colour import Floats


def turns(columns: int, rows: int, order: str) -> Floats:
    """For each place of a grid, row by row: how many steps it waits. The first waits none."""
    down, across = np.indices((rows, columns), float).reshape(2, -1)
    from_middle = np.hypot(across - across.mean(), down - down.mean())
    match order:
        case "backwards":
            waits = -across - down
        case "from-middle":
            waits = from_middle
        case "to-middle":
            waits = -from_middle
        case "random":  # numpy promises that this generator never changes
            shuffled = np.random.RandomState(len(across)).permutation(len(across))
            waits = shuffled * (columns + rows - 2) / max(len(across) - 1, 1)
        case _:
            waits = across + down
    return np.asarray(waits - waits.min())
