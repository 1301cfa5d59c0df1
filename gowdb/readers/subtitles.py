"""SRT and WebVTT, as running text: a sentence goes on from one cue to the next."""

import re
from collections.abc import Iterator
from html import unescape

import srt
import webvtt

from gowdb.readers.entry import Entry

_STYLING = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_WORD_TIMING = re.compile(r"<[\d:]+\.\d+>")


def entries(source: str) -> Iterator[Entry]:
    """A new paragraph starts where the speaker changes, as a voice tag or a dash shows."""
    if source.lstrip().startswith("WEBVTT"):
        cues = [(cue.voice, cue.raw_text) for cue in webvtt.from_string(source.lstrip()).captions]
    else:
        cues = [(None, cue.content) for cue in srt.parse(source)]
    # Automatic captions, which time each word, repeat every line as it scrolls up.
    scrolls = _WORD_TIMING.search(source)
    pieces, speaker, previous = [], None, ""
    for voice, content in cues:
        for line in unescape(_STYLING.sub("", content)).splitlines():
            if (line := line.strip()) and not (scrolls and line == previous):
                words = re.sub(r"^(?:[-–]|>>)\s*(?!\d)", "", line)
                pieces += ["\n\n" if voice != speaker or words != line else " ", words]
                speaker, previous = voice, line
    yield Entry("".join(pieces).strip())
