"""One picture that sums up a round or a campaign, at the size that chats use for a link's preview."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from font_source_sans_pro import SourceSansProBold, SourceSansProIt
from PIL import ImageFont

from operations.features.story.history.annals import Annal, Annals, Totals
from operations.features.story.history.timeline import timeline
from operations.reading.changes import TribeChange, tribe_changes
from operations.reading.endings import parting_view, result_of
from operations.reading.picture import ground_of
from operations.state.scene import Scene
from tribes.valley.picture import as_png, drawing_of

WIDTH, HEIGHT = 1200, 630
# The words stand to the right of the square map.
LEFT, COLUMN = 672, 486
TITLE_SIZE, TITLE_TOP, TEXT_SIZE, TEXT_LEADING, TEXT_BOTTOM = 50, 140, 26, 33, 380
MOST_HEADS = 8


def summary_picture(scene: Scene, number: int | None = None) -> bytes:
    """Sum up a round, or else the campaign. Whoever asks, the picture holds only what a spectator sees."""
    return as_png(summary_drawing(scene.public, number), WIDTH)


def summary_drawing(scene: Scene, number: int | None) -> str:
    past = timeline(scene).public
    reported = [chapter.round for chapter in past.rounds if chapter.closed]
    latest = next(iter(Annals(scene, past).read([number] if number in reported else reported[-1:])), None)
    if latest and latest.tale and latest.number == number:
        names, before, position, tally = latest.names, latest.before, latest.chapter.position, latest.tally
        eyebrow = _("Round %(number)s") % {"number": number} + f" · {scene.campaign.name}"
        words = _words(eyebrow, latest.tale.title, " ".join(latest.tale.paragraphs))
    else:
        names, before, position = scene.names, past.opening.position, parting_view(scene)
        tally = Totals(past.rounds)
        rounds = ngettext("%(count)s round", "%(count)s rounds", tally.rounds) % {"count": tally.rounds}
        eyebrow = f"Insurgency · {rounds}" if tally.rounds else "Insurgency"
        words = _words(eyebrow, scene.campaign.name, _state_of_play(scene, latest))
    valley = drawing_of(names.rules, position, ground_of(scene), latest.sightings if latest else None)
    heads = list(_heads(tribe_changes(names, before, position)))
    return render_to_string("exports/summary.svg", words | {"map": valley, "tally": tally, "heads": heads})


def _state_of_play(scene: Scene, latest: Annal | None) -> str:
    if result := result_of(scene):
        return f"{result.who}. {result.how}"
    tale = latest.tale.paragraphs if latest and latest.tale else []
    return " ".join(tale) or _("The story is yet to be written")


def _words(eyebrow: str, title: str, text: str) -> dict[str, Any]:
    titles = _lines(title.upper(), SourceSansProBold, TITLE_SIZE, most=3)
    top = TITLE_TOP + TITLE_SIZE * len(titles)
    room = 1 + (TEXT_BOTTOM - top) // TEXT_LEADING
    lines = _lines(text, SourceSansProIt, TEXT_SIZE, room)
    # A text that was cut ends with its last whole sentence, if at least one fits.
    if (shown := " ".join(lines)).endswith("…") and ". " in shown:
        lines = _lines(shown[: shown.rindex(". ") + 1], SourceSansProIt, TEXT_SIZE, room)
    return {
        "eyebrow": "".join(_lines(eyebrow.upper(), SourceSansProBold, 22, most=1)),
        "title": [(TITLE_TOP + TITLE_SIZE * place, line) for place, line in enumerate(titles)],
        "text": [(top + TEXT_LEADING * place, line) for place, line in enumerate(lines)],
    }


def _lines(text: str, font_file: str, size: int, most: int) -> list[str]:
    """Break a text to the column's width, since SVG wraps nothing. What does not fit ends in an ellipsis."""
    font, rest, lines = ImageFont.truetype(font_file, size), " ".join(text.split()), list[str]()
    while rest and len(lines) < most:
        fits = next((n for n in range(len(rest)) if font.getlength(rest[: n + 1] + "…") > COLUMN), len(rest))
        space = rest.rfind(" ", 0, fits + 1)
        end = space if fits < len(rest) and space > 0 else fits
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines[:-1], lines[-1] + "…"] if rest else lines


def _heads(tribes: Sequence[TribeChange]) -> Iterator[tuple[int, TribeChange]]:
    """Place the tribes in a row. A crowded valley shows those that moved the furthest."""
    furthest = sorted(tribes, key=lambda tribe: -abs(tribe.rise))[:MOST_HEADS]
    for place, tribe in enumerate(each for each in tribes if each in furthest):
        yield LEFT + 24 + place * (COLUMN - 48) // (MOST_HEADS - 1), tribe
