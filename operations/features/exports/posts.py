"""A post is a round's opening or report, as text to paste elsewhere. It holds no secret."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from insurgency.rules import DangerRoll, Faces, Position
from operations.events import phases as h
from operations.events.corrections import Correction
from operations.events.reveals import Reveal
from operations.features.by_post.notices import discord_text
from operations.features.secrets.keyevents.happenings import KeyEventFired
from operations.features.setting_up.tribe_tables.roster import TribeFigures
from operations.features.setting_up.tribe_tables.writing import (
    aligned_table,
    bbcode_table,
    markdown_table,
    phpbb_table,
)
from operations.features.story.chronicle.reading.lines import ChronicleLine
from operations.features.story.chronicle.reading.moments import mission_moments
from operations.features.story.chronicle.reading.stories import Story, stories_in
from operations.features.story.tale.reading.tales import tale_of
from operations.reading.changes import Changes
from operations.reading.report import RoundReport
from operations.state.scene import Scene
from tribes.names import Names
from tribes.viewers import Audience

from .dialects import BBCode, Dialect, Discord, Markdown, PhpBB


@dataclass(frozen=True)
class Post:
    """Everything but the stories is plain text, which each format escapes in its own way."""

    number: int
    title: str
    lead: list[str]
    lists: list[tuple[str, list[str]]]
    stories: list[Story]
    tribes: list[TribeFigures]
    # The heading is the title of the round's tale, and stands over the `lead`.
    heading: str = ""


def post_of(scene: Scene, sheet: RoundReport, changes: Changes) -> Post:
    def told(*kinds: type) -> list[ChronicleLine]:
        public = (entry for entry in sheet.log if entry.audience == Audience.ALL and not entry.undone)
        return [ChronicleLine(entry) for entry in public if isinstance(entry.happening, kinds)]

    stories = stories_in(scene.events().filter(audience=Audience.ALL), sheet.number).values()
    lists = [
        (_("Unrest"), [line.words for line in told(h.UnrestRolled)]),
        (_("The Resistance"), [_rolled(line) for line in told(h.OperationReported, h.OrderDropped)]),
        (_("The mission"), mission_moments(sheet)),
        (_("The Watchers"), [_rolled(line) for line in told(h.WatchersReported, Reveal)]),
        (_("Corrections"), [line.words for line in told(Correction)]),
    ]
    tale = tale_of(scene, sheet.number)
    heading, paragraphs = (tale.title, tale.paragraphs) if tale else ("", [])
    lead = [*paragraphs, *(fired.text for fired in sheet.every(KeyEventFired)), *filter(None, [sheet.fate])]
    filled = [each for each in lists if each[1]]
    tribes = tribe_table(sheet.names, changes.after)
    return Post(sheet.number, title_of(scene, sheet.number), lead, filled, list(stories), tribes, heading)


def title_of(scene: Scene, number: int) -> str:
    return f"{scene.campaign.name}: " + _("Round %(number)s") % {"number": number}


def tribe_table(names: Names, position: Position) -> list[TribeFigures]:
    """The players' cell is not counted, since a campaign that is read from this table gets its own."""
    cells, tribes = Counter(position.cells.values()), position.tribes
    return [
        TribeFigures(names.tribe(key), tribes[key].population, tribes[key].insurgency, cells[key])
        for key in names.rules.valley
    ]


def _rolled(line: ChronicleLine) -> str:
    happening, parts = line.entry.happening, [line.words]
    if isinstance(happening, h.OperationReported) and happening.report.faces:
        parts.append(f"{_('Success dice')}: {_faces(happening.report.faces)}.")
    if isinstance(happening, h.OperationReported | h.WatchersReported):
        parts += [_danger(roll, line.entry.names) for roll in happening.report.dangers if roll.faces]
    return " ".join([*parts, *(f"“{note}”" for note in line.notes)])


def _faces(faces: Faces) -> str:
    return "-".join(map(str, faces))


def _danger(roll: DangerRoll, names: Names) -> str:
    cells = names.cell_list(roll.danger.cells)
    return f"{_('Danger for %(cells)s') % {'cells': cells}}: {_faces(roll.faces)}."


def _body(post: Post, dialect: Dialect, heading: str) -> Iterator[str]:
    if post.heading:
        yield heading.format(dialect.escape(post.heading))
    yield from map(dialect.escape, post.lead)
    for title, items in post.lists:
        yield f"{heading.format(title)}\n{dialect.items(map(dialect.escape, items))}"
    if post.stories:
        yield heading.format(_("Story"))
    for story in post.stories:
        yield dialect.story(story.author, story.text)


def _as_text(
    dialect: Dialect, title: str, heading: str, table: Callable[[list[TribeFigures], int], str], post: Post
) -> str:
    parts = [title.format(dialect.escape(post.title)), *_body(post, dialect, heading)]
    return "\n\n".join([*parts, heading.format(_("The tribes")), table(post.tribes, post.number)]) + "\n"


def as_discord(post: Post) -> list[str]:
    """Split a post into messages that fit. Discord has no tables, so the tribes go in a code block."""
    dialect = Discord()
    lines = "\n".join([f"## {dialect.escape(post.title)}", *_body(post, dialect, "### {}")]).split("\n")
    head, *rows = aligned_table(post.tribes, post.number).replace("`", "'").splitlines()
    room = discord_text.MAX_LENGTH - discord_text.length(f"```\n{head}\n\n```")
    lines += [f"```\n{head}\n{part}\n```" for part in _packed(rows, room)]
    return _packed(lines, discord_text.MAX_LENGTH)


def _packed(lines: list[str], room: int) -> list[str]:
    pieces: list[str] = []
    for line in lines:
        if pieces and discord_text.length(f"{pieces[-1]}\n{line}") <= room:
            pieces[-1] += f"\n{line}"
        elif line.strip("> "):
            pieces.append(line)
    return pieces


FORMATS: dict[str, Callable[[Post], str]] = {
    "markdown": partial(_as_text, Markdown(), "# {}", "## {}", markdown_table),
    "bbcode": partial(_as_text, BBCode(), "[b][u]{}[/u][/b]", "[b]{}[/b]", bbcode_table),
    "phpbb": partial(_as_text, PhpBB(), "[b][u]{}[/u][/b]", "[b]{}[/b]", phpbb_table),
}
