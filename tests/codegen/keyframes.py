"""Plays exported keyframes, apart from any player that is exported with them."""

from scipy.optimize import brentq


def bezier(handles, x):
    def along(s, first, second):
        return 3 * s * (1 - s) ** 2 * first + 3 * s * s * (1 - s) * second + s**3

    if not handles or not 0 < x < 1:
        return x
    return along(brentq(lambda s: along(s, *handles[::2]) - x, 0, 1), *handles[1::2])


def track_value(after, keys, time):
    first, last = keys[0][0], keys[-1][0]
    if time > last and after == "cycle":
        time = first + (time - first) % (last - first)
    elif time > last and after == "pingPong":
        time = last - abs((time - first) % (2 * (last - first)) - (last - first))
    following = next((i for i, key in enumerate(keys) if key[0] > time + 1e-7), None)
    if not following:
        return keys[-1 if following is None else 0][1]
    a, b = keys[following - 1 : following + 1]
    return a[1] + (b[1] - a[1]) * bezier(a[2:], (time - a[0]) / (b[0] - a[0]))
