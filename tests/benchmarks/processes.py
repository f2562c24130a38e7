"""Timing a whole process."""

import subprocess
import sys
from pathlib import Path

SMOOTHSTEP = str(Path(sys.executable).with_name("smoothstep"))
# A child's peak memory starts at its parent's, so a small process stands in between.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measured(*command):
    """Seconds, and peak memory in MB."""
    result = subprocess.run(
        [sys.executable, "-c", _METER, *command], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    seconds, memory = map(float, result.stdout.split())
    return seconds, memory / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def megabytes(folder):
    return sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file()) / 1e6
