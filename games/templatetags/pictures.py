"""A game's picture is plain SVG, so that a page can show every game and load the scripts of none."""

from collections.abc import Iterator

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

FACE_DOWN, EMPTY = "??", "--"
SHAPE = '<rect class="{}" x="{}" y="{}" width="26" height="36" rx="2.5"/>'
MARK = '<use class="{}" href="{}#{}" x="{}" y="{}" width="{size}" height="{size}"/>'


def _card(card: str, x: int, y: int, is_covered: bool) -> Iterator[SafeString]:
    yield format_html(SHAPE, {FACE_DOWN: "back", EMPTY: "place"}.get(card, "face"), x, y)
    if card not in (FACE_DOWN, EMPTY):
        rank, suit, deck = card[0], card[1], static("games/deck.svg")
        yield format_html(MARK, f"rank {suit}", deck, f"r{rank}", x + 2, y + 2, size=9)
        yield format_html(MARK, suit, deck, suit, x + 16, y + 2, size=8)
        if not is_covered:
            yield format_html(MARK, suit, deck, "king" if rank == "K" else suit, x + 3, y + 14, size=20)


@register.simple_tag
def cards(names: str, x: int, y: int, across: int = 0) -> SafeString:
    """A column, or with `across` a row. Ranks whose letter depends on the language are best left out."""
    shapes: list[SafeString] = []
    for left, card in zip(range(len(names.split()), 0, -1), names.split(), strict=True):
        shapes += _card(card, x, y, is_covered=left > 1 and not across)
        x, y = x + across, y + (0 if across else 5 if card == FACE_DOWN else 12)
    return format_html_join("", "{}", zip(shapes))
