"""The instants over which a frame is exposed."""

from studio.document.project import Project


def instants(project: Project, time: float, degrees: float, count: int) -> list[float]:
    """Evenly about `time`. 360 degrees is the whole of a frame's time."""
    reach = degrees / 360 * project.frame_step / 2
    if not project.loop:  # its first and last frames are exactly its first and last states
        reach = min(reach, time, project.duration - time)
    if reach <= 1e-9:
        return [time]
    return [time + reach * (2 * i + 1 - count) / count for i in range(count)]
