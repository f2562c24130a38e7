"""Starting sooner."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting() -> Iterator[None]:
    """For imports. None of what they make is garbage, so no collection need look through it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
