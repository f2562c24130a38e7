"""Running what may crash or never end in a child process, under a cap on memory and time."""

import subprocess
import sys
from collections.abc import Callable

from studio.foundation import limits

_REFUSED = 3


def run_capped(module: str, order: bytes) -> bytes:
    """The answer of a module that calls `serve`. Raises ValueError with the cause."""
    command = [sys.executable, "-P", "-m", module]
    try:
        done = subprocess.run(
            command, input=order, capture_output=True, timeout=limits.CHILD_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise ValueError(f"it takes over the limit of {limits.CHILD_SECONDS} seconds") from None
    if done.returncode == _REFUSED:
        raise ValueError(done.stdout.decode(errors="replace"))
    if done.returncode:
        raise ValueError(
            f"it is nested too deeply, or needs over the limit of {limits.CHILD_BYTES >> 30} GB"
        )
    return done.stdout


def serve(work: Callable[[bytes], bytes]) -> None:
    """The child's side. A ValueError's message goes back to the parent."""
    if sys.platform == "linux":  # the only system that holds a process to this
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        cap = limits.CHILD_BYTES if ceiling < 0 else min(limits.CHILD_BYTES, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        sys.stdout.buffer.write(work(sys.stdin.buffer.read()))
    except ValueError as error:
        sys.stdout.buffer.write(str(error).encode(errors="replace"))
        sys.exit(_REFUSED)
