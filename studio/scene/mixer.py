"""The project's sound. Exports, the window and the shaders that listen all take it from here."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from studio.document.project import Project
from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError
from studio.media.sound.player import Player
from studio.media.sound.reader import Reader, SoundReader
from studio.media.sound.soundtrack import RATE, Soundtrack, silence
from studio.scene.voices import Voice, voices

BLOCK = 960  # samples over which a gain, or a keyed place in a clip, moves in a straight line


class Mixer:
    """Sums the voices, with no limiter. It is quickest when it is read from front to back."""

    def __init__(
        self,
        project: Project,
        start: int = 0,
        reader_for: Callable[[Soundtrack], Reader] = SoundReader,
        skips_faults: bool = False,
    ) -> None:
        """If it `skips_faults`, a file that cannot be read is silent, and raises nothing."""
        self.sample = start  # the next to be mixed, counted from the project's start
        self._reader_for, self._skips_faults = reader_for, skips_faults
        self._players: dict[str, Player] = {}  # by the id of the layer
        self.follow(project)

    def follow(self, project: Project) -> None:
        """Go on from the same place in another version of the project."""
        self._voices = [(v, round(v.start * RATE), round(v.end * RATE)) for v in voices(project)]

    def next_block(self) -> Floats:
        """The samples up to the next whole block, so that any start gives the same mix."""
        begin = self.sample
        self.sample = end = begin - begin % BLOCK + BLOCK
        near = [one for one in self._voices if one[1] < end and one[2] > begin]
        cuts = {edge for _, *edges in near for edge in edges if begin < edge < end}
        pieces = [
            self._mixed([voice for voice, start, stop in near if start <= a < stop], a, b)
            for a, b in pairwise(sorted({begin, end, *cuts}))
        ]
        return np.hstack(pieces)

    def close(self) -> None:
        for player in self._players.values():
            player.reader.close()
        self._players = {}

    def _mixed(self, playing: list[Voice], begin: int, end: int) -> Floats:
        ended = self._players.keys() - {voice.layer.id for voice in playing}
        spare = [self._players.pop(layer_id) for layer_id in sorted(ended)]
        mix = silence(end - begin)
        for voice in playing:
            try:
                if sound := voice.sound_at(begin / RATE):
                    mix += _played(voice, self._player(voice, sound, spare), begin, end)
            except StudioError:
                if not self._skips_faults:
                    raise
        for player in spare:
            player.reader.close()
        return mix

    def _player(self, voice: Voice, sound: Soundtrack, spare: list[Player]) -> Player:
        """One that has just ended is taken over, so that a split in a clip cannot be heard."""
        if own := self._players.pop(voice.layer.id, None):
            spare.insert(0, own)
        if player := next((one for one in spare if one.reader.sound is sound), None):
            spare.remove(player)
        self._players[voice.layer.id] = player or Player(self._reader_for(sound))
        return self._players[voice.layer.id]


def _played(voice: Voice, player: Player, begin: int, end: int) -> Floats:
    first, last, count = voice.at(begin / RATE), voice.at(end / RATE), end - begin
    if not (first.gain or last.gain):
        return silence(count)
    speed = (last.played - first.played) * RATE / count
    samples = player.play(first.position * RATE, last.position * RATE, count, speed)
    if first.gain == last.gain:
        return samples * first.gain
    return samples * np.linspace(first.gain, last.gain, count, endpoint=False)
