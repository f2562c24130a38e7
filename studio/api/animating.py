"""Values that move: keyframes and drivers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from studio.animation.values import After, Key, Link, Loudness, Track
from studio.api.arguments import kind_of, require
from studio.api.checking import Following, easing_text, setting
from studio.document.edits import drivers, timing
from studio.foundation.errors import UsageError, option, suggest
from studio.library.parameters import Param

_TANGENTS = Param("tangents", "vector", (0.0,) * 4, "")


def keys(
    values: Mapping[Any, Any],
    *,
    easing: str | Sequence[str] = "smoothstep",
    after: After = "hold",
    tangents: Mapping[Any, Sequence[float]] | None = None,
) -> Track:
    """Keyframes, as values by their seconds. `easing` is one for all moves, or one for each.

    `tangents` bend the path of a point: by a key's time, the x and y of the handle before that key,
    and of the one after it.
    """
    if not (isinstance(values, Mapping) and values):
        raise UsageError(
            f"keys needs values by their times, like {{0: 1, 2: 0.5}}, and got {kind_of(values)}."
        )
    require("easing", easing, Iterable, "be an easing, or a list with one for each move")
    require("tangents", tangents, Mapping | None, "be a dict by the times of keys")
    timed = sorted(
        ((setting(timing.START, time, "A key's time"), value) for time, value in values.items()),
        key=lambda pair: pair[0],
    )
    moves = len(timed) - 1
    easings = [easing] * moves if isinstance(easing, str) else list(easing)
    if len(easings) != moves:
        raise UsageError(f"easing has {len(easings)} items, and these keys make {moves} moves.")
    if after not in get_args(After):
        raise UsageError(f"{option('after', after)} is unknown. {suggest(after, get_args(After))}")
    easings = [easing_text(one) for one in (*easings, *(easings[-1:] or ["smoothstep"]))]
    bends = {
        setting(timing.START, time, "A time in tangents"): setting(_TANGENTS, numbers)
        for time, numbers in (tangents or {}).items()
    }
    if stray := bends.keys() - {time for time, _ in timed}:
        raise UsageError(f"tangents has the time {min(stray):g}, at which there is no key.")
    made = (
        Key(time, value, one, tangents=bends.get(time))
        for (time, value), one in zip(timed, easings, strict=True)
    )
    return Track(tuple(made), after)


def follow(source: str, base: Any = None, amount: Any = None, **settings: Any) -> Following:
    """A value that is `base` plus `amount` times a signal.

    `source` is "oscillator", "noise", "heading", "loudness", or the name of another parameter.
    """
    require("source", source, str, 'be a name, such as "noise" or "Sun.opacity"')
    kind: Any = drivers.NAMED.get(source, Link)
    known = {param.name: param for param in drivers.KINDS[kind].settings}
    fields = {"name": str(source)} if kind is Link else {}
    if kind is Loudness:
        fields["layer"] = str(settings.pop("layer", ""))
    for name, value in settings.items():
        if name not in known:
            advice = suggest(name, [*known, "base", "amount"])
            if kind is Link and not settings.keys() & known:
                advice = suggest(source, drivers.NAMED, advice)
            raise UsageError(f"Following '{source}' takes no '{name}'. {advice}")
        checked = easing_text(value) if name == "shape" else setting(known[name], value)
        fields[name] = int(checked) if known[name].is_whole else checked  # type: ignore[assignment]
    return Following(kind(**fields), base, amount)
