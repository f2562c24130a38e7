"""Which entries each button of the library shows, and the favourites and recents behind two."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QSettings

from studio import library
from studio.document.entries import EXERCISES, Entry, with_presets

ALL, CHAPTER, FAVOURITES, RECENT = "All", "Chapter", "Favourites", "Recent"
ROLES = {"Transitions": "transition", "Looks": "filter", "Graphics": "generator"}
_MOST_RECENT = 12

Groups = list[tuple[str, list[Entry]]]


class Shelves:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings
        self._last_tried = ""

    def ids(self, shelf: str) -> list[str]:
        """Those of the favourites or of the recents, latest first."""
        return str(self._settings.value(f"library/{shelf.lower()}", "")).splitlines()

    def _keep(self, shelf: str, ids: Sequence[str]) -> None:
        self._settings.setValue(f"library/{shelf.lower()}", "\n".join(ids))

    def toggle_favourite(self, entry: Entry) -> None:
        ids = self.ids(FAVOURITES)
        others = [one for one in ids if one != entry.id]
        self._keep(FAVOURITES, others if entry.id in ids else [entry.id, *others])

    def note_use(self, entry: Entry, is_trial: bool) -> None:
        """Of several that are tried in a row, only the last counts."""
        ids = [one for one in self.ids(RECENT) if not (is_trial and one == self._last_tried)]
        self._last_tried = entry.id if is_trial and entry.id not in ids else ""
        self._keep(RECENT, list(dict.fromkeys([entry.id, *ids]))[:_MOST_RECENT])

    def groups(self, shelf: str, entries: Sequence[Entry]) -> Groups:
        if shelf in (FAVOURITES, RECENT):
            by_id = {entry.id: entry for entry in with_presets(entries)}
            return [(shelf, [by_id[one] for one in self.ids(shelf) if one in by_id])]
        if shelf == CHAPTER:
            names = (*library.COLLECTIONS.values(), EXERCISES)
            return [(name, [one for one in entries if one.collection == name]) for name in names]
        if shelf in ROLES:
            entries = [
                one for one in entries if one.role == ROLES[shelf] and one.group != EXERCISES
            ]
        return [(name, list(members)) for name, members in groupby(entries, lambda one: one.group)]
