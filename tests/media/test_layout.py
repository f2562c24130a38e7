"""Where letters go: direction, spacing, wrapping, shrinking and the caret. Lengths are in ems."""

import random
from itertools import pairwise

import pytest

from studio.foundation.errors import StudioError
from studio.foundation.paths import FONTS
from studio.media.text import carets
from studio.media.text.fonts import open_font
from studio.media.text.layout import Setting, set_text
from tests.media.fonts import ADVANCE, bar_font

ALEF, BET, GIMEL = "\u05d0\u05d1\u05d2"
SALAM = "\u0633\u0644\u0627\u0645"
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
SCRAPS = [
    *("word", "fi", "A", "12", "e\u0301", ALEF + BET, SALAM, FAMILY, "\U0001f1ef\U0001f1f5"),
    *(
        "こんにちは",
        "。",
        " ",
        "  ",
        "\t",
        "\n",
        "\r\n",
        "(",
        ")",
        "-",
        "\u2067",
        "\u2069",
        "\u202e",
    ),
    *("\u200d", "\u0301", "\0", "\U0010fffd", "\u2028", "\x1c", "\u00ad"),
]


def in_inter(text, **setting):
    return set_text(text, open_font(FONTS / "Inter-Regular.otf"), Setting(**setting))


def in_bars(text, **setting):
    return set_text(text, open_font(bar_font().path), Setting(**setting))


def lines_of(layout):
    return [layout.text[line.start : line.end] for line in layout.lines]


def as_seen(layout):
    """From left to right, a line at a time."""
    letters = sorted(layout.letters, key=lambda letter: (letter.line, letter.box.middle[0]))
    return "".join(layout.text[letter.start : letter.end] for letter in letters)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (f"a {ALEF}{BET} 12 {GIMEL} b", f"a {GIMEL} 12 {BET}{ALEF} b"),
        (f"{ALEF} ab {BET}!", f"!{BET} ab {ALEF}"),
        (f"{ALEF} a(b)", f"a(b) {ALEF}"),  # brackets pair up, since Unicode 6.3
        (f"a \u2067b {ALEF}!\u2069", f"a \u2067!{ALEF} b\u2069"),
    ],
)
def test_mixed_directions_run_as_unicode_says(text, seen):
    assert as_seen(in_inter(text)) == seen


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph():
    layout = in_bars(f"{ALEF}{BET}{GIMEL}{ALEF} abc {BET}", width=2.9)
    assert lines_of(layout)[1] == f"abc {BET}"
    assert as_seen(layout).endswith(f"{BET} abc")


def test_a_font_that_is_cut_off_is_named():
    path = bar_font().path
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(StudioError, match=r"bars\.ttf is cut off"):
        open_font(path)


def test_tracking_and_leading_add_what_they_say():
    layout = in_bars("abc\nd", tracking=0.1, leading=2, align="left")
    assert [glyph.x for glyph in layout.glyphs] == pytest.approx([0, 0.6, 1.2, 0])
    assert layout.box == pytest.approx((0, -2, 1.7, 2))


def test_tracking_leaves_a_joined_word_joined():
    plain, tracked = ([g.x for g in in_inter(SALAM, tracking=t).glyphs] for t in (0, 0.5))
    assert tracked == plain


@pytest.mark.parametrize(
    ("text", "letters", "lines"),
    [
        ("abc de fgh", 6, ["abc de", "fgh"]),
        ("abc de fgh", 5, ["abc", "de", "fgh"]),
        ("abcdefg hi", 3, ["abc", "def", "g", "hi"]),
        ("a b\n\nc", 1, ["a", "b", "", "c"]),
        ("ab", 0.1, ["a", "b"]),
    ],
)
def test_lines_wrap_between_words_and_else_between_letters(text, letters, lines):
    assert lines_of(in_bars(text, width=letters * ADVANCE)) == lines


def test_japanese_wraps_anywhere_but_before_its_full_stop():
    assert lines_of(in_inter("猫である。名前", width=4.1)) == ["猫であ", "る。名前"]


@pytest.mark.parametrize(
    ("setting", "scale", "count"),
    [
        ({"width": 9}, 1, 1),
        ({"width": 2.25, "wrap": False}, 0.5, 1),
        ({"width": 1}, 0.5, 2),  # for its longest word
        ({"width": 3, "height": 2}, 0.8, 2),
        ({"width": 3, "height": 1}, 2 / 3, 1),
    ],
)
def test_text_shrinks_no_further_than_it_must(setting, scale, count):
    layout = in_bars("abcd efgh", shrink=True, **setting)
    assert (layout.scale, len(layout.lines)) == (pytest.approx(scale, abs=1e-4), count)


def test_the_caret_stands_between_letters_and_on_empty_lines():
    layout = in_bars("ab\n\nc \n", align="left", leading=1)
    places = [carets.caret(layout, index)[:2] for index in range(8)]
    assert places == [
        *((0, -1.5), (0.5, -1.5), (1, -1.5)),
        (0, -0.5),
        *((0, 0.5), (0.5, 0.5), (1, 0.5)),
        (0, 1.5),
    ]
    assert carets.index_at(layout, (0.7, -1)) == 1
    assert carets.caret(in_bars(""), 0).height == 1.25


def test_the_caret_goes_leftwards_through_hebrew_and_over_a_whole_emoji():
    layout = in_inter(ALEF + BET + FAMILY)
    assert carets.stops(layout) == [0, 1, 2, 7]
    assert all(a > b for a, b in pairwise(carets.caret(layout, i).left for i in (0, 1, 2, 7)))


@pytest.mark.parametrize("seed", range(40))
def test_any_text_is_set_whole_and_every_caret_can_be_clicked(seed):
    dice = random.Random(seed)
    text = "".join(dice.choices(SCRAPS, k=dice.randint(0, 14)))
    width = dice.choice([float("inf"), dice.uniform(0.5, 6)])
    layout = in_inter(text, width=width, tracking=dice.choice([0, 0.2]), shrink=seed % 3 == 0)
    kept = "".join(text[letter.start : letter.end] for letter in layout.letters)
    assert kept.split() == "".join(lines_of(layout)).split()
    assert "".join(kept.split()) == "".join(text.split())
    for index in range(len(text) + 1):
        caret = carets.caret(layout, index)
        assert carets.caret(layout, carets.index_at(layout, caret.middle)).top == caret.top
