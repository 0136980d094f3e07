"""The commands of the players as a team. All are answered in private."""

from datetime import date

from discord.app_commands import Range
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from insurgency.rules import PLAYERS_CELL
from operations.features.by_post.news import news_since
from operations.features.by_post.notices.discord_text import escape, fitted
from operations.play import leading, returning, voting
from operations.reading.options import cell_keys
from operations.reading.team import Team
from operations.state import policy
from tribes.errors import Refused
from tribes.models import Role
from tribes.models.valley import MAX_CELL_NAME

from .answering import Note, Short, slash
from .asking import Answer, Asker
from .playing import read_order, shown


@slash(
    "vote",
    gettext_noop("Propose a mission, or vote for one. Without options, withdraw your vote"),
    habitat=gettext_noop("Habitat"),
    operation=gettext_noop("Operation"),
    note=gettext_noop("Note"),
)
def vote(asker: Asker, habitat: Short = "", operation: Short = "", note: Note = "") -> Answer:
    scene = asker.scene()
    policy.VOTE.require(scene, scene.viewer)
    own_cell = scene.names.cell(PLAYERS_CELL)
    mission = (
        read_order(scene, Role.PLAYER, own_cell, habitat, operation, note) if habitat or operation else None
    )
    voting.vote(scene.viewer.own_seat, scene.number, mission)
    return shown(asker)


@slash("putback", gettext_noop("Put your own orders back where a teammate has replaced them"))
def put_back(asker: Asker) -> Answer:
    scene = asker.scene()
    returning.put_back(scene.viewer.own_seat, scene.number)
    return shown(asker)


@slash(
    "lead",
    gettext_noop("Who leads which cell"),
    cell=gettext_noop("Cell"),
    to=gettext_noop("New leader"),
    name=gettext_noop("A new name for the cell"),
    share=gettext_noop("Share the cells out evenly"),
)
def lead(
    asker: Asker,
    cell: Short = "",
    to: Short = "",
    name: Range[str, 1, MAX_CELL_NAME] = "",
    share: bool = False,
) -> Answer:
    """The command lists who leads which cell if it has no options."""
    seat = asker.seat()
    if share:
        leading.share_out(seat)
    scene = asker.scene()
    policy.LEAD_CELLS.require(scene, scene.viewer)
    if cell or to or name:
        (key,) = cell_keys(scene, [cell.strip()])
        if key not in scene.position.cells:
            raise Refused("unknown-cell", _("There is no such cell."))
        if to:
            leading.give_cell(seat, key, leading.player_called(scene, to).number)
        if name:
            leading.name_cell(seat, key, name.strip())
    shares = Team(asker.scene()).shares
    lines = (f"{each.seat.name}: {', '.join(name for _key, name in each.cells) or '—'}" for each in shares)
    return Answer(fitted([f"- {escape(line)}" for line in lines]))


@slash(
    "away",
    gettext_noop("Say that you are away. Without a date, you are back"),
    until=gettext_noop("The day that you are back, as in 2030-12-24"),
)
def away(asker: Asker, until: Short = "") -> Answer:
    try:
        back_on: date | None = forms.DateField(required=False).clean(until)
    except ValidationError:
        raise Refused("bad-date", _("Write the day as in 2030-12-24.")) from None
    returning.be_away(asker.seat(), back_on)
    words = _("Away until %(day)s") % {"day": back_on} if back_on else _("Welcome back.")
    return Answer(escape(words))


@slash("news", gettext_noop("What has changed since you last looked"))
def news(asker: Asker) -> Answer:
    since = returning.catch_up(asker.seat())
    scene = asker.scene()
    lines = [*(each.words for each in Team(scene).replaced), *news_since(scene, since)]
    return Answer(
        fitted([f"- {escape(line)}" for line in lines or [_("Nothing has changed since you last looked.")]])
    )
