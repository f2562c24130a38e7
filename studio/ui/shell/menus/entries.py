"""What a menu is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QMenu


@dataclass(frozen=True)
class Item:
    name: str
    text: str
    keys: str  # alternatives are parted by spaces
    run: Callable[[], object] = lambda: None
    icon: str = ""
    checked: bool | None = None
    needs_layer: bool = False


@dataclass(frozen=True)
class Submenu:
    """A submenu that is filled each time it opens, and so has no shortcuts."""

    text: str
    fill: Callable[[QMenu], None]
    needs_layer: bool = False


@dataclass(frozen=True)
class FixedSubmenu:
    text: str
    entries: "Sequence[Entry]"


Entry = Item | Submenu | FixedSubmenu | None  # None is a separator


def on_layer(name: str, text: str, keys: str, run: Callable[[], object]) -> Item:
    """An item that is greyed while no layer is selected."""
    return Item(name, text, keys, run, needs_layer=True)
