"""What a target makes."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Bundle:
    files: dict[str, str | bytes]  # by name; the one to read first comes first
    notes: list[str] = field(default_factory=list)
