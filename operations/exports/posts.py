"""A round's report as text to paste elsewhere. It holds only what everyone gets, whoever asks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from insurgency.rules import DangerRoll, Faces
from tribes.names import Names, local
from tribes.viewers import Audience

from ..chronicle.lines import Line
from ..chronicle.prose import as_plain
from ..chronicle.recap import recap
from ..chronicle.stories import stories_in
from ..mending.happenings import Correction
from ..notices import discord
from ..phases import happenings as h
from ..phases.changes import Changes
from ..phases.sheet import RoundSheet
from ..reveals.happenings import Reveal
from ..scene import Scene
from ..tables.roster import TribeRow
from ..tables.writing import aligned_table, bbcode_table, escape_bbcode, escape_markdown, markdown_table


@dataclass(frozen=True)
class Post:
    """Plain text throughout. Each format escapes it in its own way."""

    number: int
    title: str
    recap: list[str]
    lists: list[tuple[str, list[str]]]
    tribes: list[TribeRow]


def post_of(scene: Scene, sheet: RoundSheet, changes: Changes) -> Post:
    def told(*kinds: type) -> list[Line]:
        public = (entry for entry in sheet.log if entry.audience == Audience.ALL and not entry.undone)
        return [Line(entry) for entry in public if isinstance(entry.happening, kinds)]

    stories = stories_in(scene.events().filter(audience=Audience.ALL), sheet.number).values()
    lists = [
        (_("Unrest"), [line.words for line in told(h.UnrestRolled)]),
        (_("The Resistance"), [_rolled(line) for line in told(h.OperationReported, h.OrderDropped)]),
        (_("The Watchers"), [_rolled(line) for line in told(h.WatchersReported, Reveal)]),
        (_("Corrections"), [line.words for line in told(Correction)]),
        (_("Story"), [f"{story.author}: {as_plain(story.text)}" for story in stories]),
    ]
    tribes = [
        TribeRow(
            local(row.habitat.name), row.after.population, row.after.insurgency, _own_cells(changes, key)
        )
        for row in changes.tribes
        for key in [row.habitat.key]
    ]
    title = f"{scene.campaign.name}: " + _("Round %(number)s") % {"number": sheet.number}
    return Post(sheet.number, title, recap(sheet), [each for each in lists if each[1]], tribes)


def _own_cells(changes: Changes, key: str) -> int:
    """Without the players' cell, even if it lodges there: a campaign read from the table gets its own."""
    return sum(home == key for home in changes.after.cells.values())


def _rolled(line: Line) -> str:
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


def as_markdown(post: Post) -> str:
    blocks = [f"# {escape_markdown(post.title)}", *map(_markdown_line, post.recap)]
    for heading, items in post.lists:
        blocks += [f"## {heading}", "\n".join(f"- {_markdown_line(item)}" for item in items)]
    return "\n\n".join([*blocks, f"## {_('The tribes')}", markdown_table(post.tribes, post.number)]) + "\n"


def _markdown_line(text: str) -> str:
    """At the start of a line, these would begin a heading or a list."""
    escaped = escape_markdown(text)
    mark = len(escaped) - len(escaped.lstrip("0123456789"))
    return f"{escaped[:mark]}\\{escaped[mark:]}" if escaped.startswith((*"#+-.)=",), mark) else escaped


def as_bbcode(post: Post) -> str:
    blocks = [f"[b][u]{escape_bbcode(post.title)}[/u][/b]", *map(escape_bbcode, post.recap)]
    for heading, items in post.lists:
        blocks.append(
            "\n".join([f"[b]{heading}[/b]", "[list]", *(f"[*]{escape_bbcode(i)}" for i in items), "[/list]"])
        )
    return "\n\n".join([*blocks, f"[b]{_('The tribes')}[/b]", bbcode_table(post.tribes, post.number)]) + "\n"


def as_discord(post: Post) -> list[str]:
    """Messages that each fit. Discord has no tables, so the tribes go in a code block."""
    lines = [f"## {discord.escape(post.title)}", *(part for text in post.recap for part in _fitted(text))]
    for heading, items in post.lists:
        lines += [f"### {heading}", *(f"- {part}" for item in items for part in _fitted(item))]
    head, *rows = aligned_table(post.tribes, post.number).replace("`", "'").splitlines()
    room = discord.MAX_LENGTH - discord.length(f"```\n{head}\n\n```")
    lines += [f"```\n{head}\n{part}\n```" for part in _packed(rows, room)]
    return _packed(lines, discord.MAX_LENGTH)


def _fitted(text: str) -> Iterator[str]:
    # Escaping or an emoji can double a character, so half of a message always fits.
    most = discord.MAX_LENGTH // 2 - 10
    while text:
        cut = len(text) if len(text) <= most else text.rfind(" ", 1, most) + 1 or most
        yield discord.escape(text[:cut])
        text = text[cut:]


def _packed(lines: list[str], room: int) -> list[str]:
    pieces: list[str] = []
    for line in lines:
        if pieces and discord.length(f"{pieces[-1]}\n{line}") <= room:
            pieces[-1] += f"\n{line}"
        else:
            pieces.append(line)
    return pieces


FORMATS: dict[str, Callable[[Post], str]] = {"markdown": as_markdown, "bbcode": as_bbcode}
