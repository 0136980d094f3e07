"""Notices say only what a spectator may know, since mail gets forwarded and channels are shared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from insurgency.host.address import site_url
from operations.events import phases as h
from operations.events.admission import NewcomerWaits
from operations.features.story.chronicle.reading.moments import mission_moments
from operations.features.story.tale.reading.tales import tale_of
from operations.models import Notice, Phase
from operations.reading.picture import map_picture
from operations.reading.report import RoundReport
from operations.reading.sightings import sightings
from operations.reading.status import status_of
from operations.state.scene import Entry, Scene
from operations.state.situation import is_awaited
from tribes.models import Role, Seat
from tribes.viewers import Viewer


@dataclass(frozen=True)
class NoticeText:
    """A notice's text is plain, and in the active language. Each way of sending escapes it for itself."""

    subject: str
    lines: list[str]
    link: str
    deadline: datetime | None = None
    # Only a channel uses these two: the seats to mention, and a function that draws the map.
    awaited: Sequence[Seat] = ()
    picture: Callable[[], bytes] | None = None


def whole_address(path: str) -> str:
    return f"{site_url()}{path}"


def deadline_line(when: str) -> str:
    return _("Deadline: %(when)s. Then the plans run as last saved, ready or not.") % {"when": when}


def compose(notice: Notice) -> NoticeText | None:
    """Return the notice's message, or None if play has overtaken it."""
    scene = Scene(Viewer.unseated(notice.campaign))
    if notice.kind == Notice.Kind.TEST:
        lines = [_("This channel will hear when planning opens and when a report is out.")]
        return _message(scene, _("The channel works"), lines)
    if write := _OF_AN_EVENT.get(notice.kind):
        event = scene.events().filter(sequence=notice.sequence or 0, undone=False).first()
        return write(scene, scene.entry(event)) if event else None
    if notice.step != scene.campaign.step or scene.is_overdue:
        return None
    if notice.kind == Notice.Kind.PLANNING:
        return _planning(scene)
    if scene.is_working or (
        scene.phase == Phase.PLANNING and notice.seat and (notice.seat.ready or notice.seat.is_away)
    ):
        return None
    message = _TO_THE_AWAITED[notice.kind](scene, notice)
    awaited = [seat for seat in scene.seats if is_awaited(scene.campaign, scene.phase, seat)]
    return message and replace(message, awaited=awaited)


def _message(scene: Scene, headline: str, lines: list[str], deadline: bool = False) -> NoticeText:
    subject = f"{scene.campaign.name}: {headline}"
    return NoticeText(
        subject, lines, whole_address(scene.viewer.url("board")), scene.deadline if deadline else None
    )


def _planning(scene: Scene) -> NoticeText:
    unrest = scene.this_round(h.UnrestRolled)
    lines = [unrest.words(scene.names)] if unrest else []
    lines.append(_("Make your plan, and mark yourself ready."))
    headline = _("Planning is open for round %(number)s") % {"number": scene.number}
    return _message(scene, headline, lines, deadline=True)


def _reminder(scene: Scene, notice: Notice) -> NoticeText:
    line = _("You have not marked yourself ready yet.") if notice.seat else status_of(scene).awaited
    headline = _("Round %(number)s is waiting for plans") % {"number": scene.number}
    return _message(scene, headline, [line], deadline=True)


def _nudge(scene: Scene, notice: Notice) -> NoticeText:
    reminder = _reminder(scene, notice)
    asking = _("The GM asks for your plan.") if scene.has_gm else _("The organiser asks for your plan.")
    return replace(reminder, lines=[asking, *reminder.lines])


def _overruled(scene: Scene, notice: Notice) -> NoticeText:
    line = _("A teammate has changed the mission or the order of one of your cells. Look it over.")
    return _message(scene, str(Notice.Kind.OVERRULED.label), [line], deadline=True)


def _more_time(scene: Scene, notice: Notice) -> NoticeText:
    lines = [
        _("The host was asleep, so plans could not be sent. You get that time back."),
        _("If you gave orders meanwhile, open the game to send them."),
    ]
    headline = _("More time to plan round %(number)s") % {"number": scene.number}
    return _message(scene, headline, lines, deadline=True)


def _awaited(scene: Scene, notice: Notice) -> NoticeText | None:
    if scene.phase != Phase.PLANNING:
        line = status_of(scene).awaited
    elif list(scene.awaited_sides) == [Role.GM]:
        line = _("The Resistance is ready. Only the Watchers' plan is missing.")
    else:
        return None
    headline = (
        _("Round %(number)s is waiting for the GM")
        if scene.has_gm
        else _("Round %(number)s is waiting for the mission")
    ) % {"number": scene.number}
    return _message(scene, headline, [line], deadline=True)


def _report(scene: Scene, kept: Entry) -> NoticeText:
    sheet = RoundReport(scene, kept.round)
    tale = tale_of(scene, kept.round)
    lines = [tale.title, *tale.paragraphs] if tale else []
    operations = [reported.words(sheet.names) for reported in sheet.every(h.OperationReported)]
    lines += operations or [_("The Resistance lay low.")]
    lines += mission_moments(sheet)
    lines += [reported.words(sheet.names) for reported in sheet.every(h.WatchersReported)]
    if sheet.fate:
        lines.append(sheet.fate)
    picture = None
    if changes := sheet.changes:
        picture = partial(map_picture, scene, sheet.names.rules, changes.after, sightings(sheet.watchers))
        lines += [h.recruit_words(recruit, sheet.names) for recruit in changes.founded]
        for tribe in changes.tribes:
            before, after = tribe.before, tribe.after
            if (before.insurgency, before.population) != (after.insurgency, after.population):
                lines.append(
                    _("%(tribe)s: Insurgency %(insurgency)s, Population %(population)s.")
                    % {
                        "tribe": sheet.names.tribe(tribe.habitat.key),
                        "insurgency": _change(before.insurgency, after.insurgency),
                        "population": _change(before.population, after.population),
                    }
                )
    headline = _("The report of round %(number)s is out") % {"number": kept.round}
    link = whole_address(scene.viewer.url("round", kept.round))
    return replace(_message(scene, headline, lines), link=link, picture=picture)


def _change(before: int, after: int) -> str:
    return str(after) if before == after else f"{before} → {after}"


def _undo(scene: Scene, undo: Entry) -> NoticeText:
    return _message(scene, _("Play was taken back"), [undo.words])


def _restore(scene: Scene, restore: Entry) -> NoticeText:
    lines = [restore.words, _("Play goes on in round %(number)s.") % {"number": scene.number}]
    if scene.phase == Phase.PLANNING:
        lines.append(_("Look over your plan: changes made after the backup are gone too."))
    lines += filter(None, [status_of(scene).awaited])
    return _message(scene, _("Restored from a backup"), lines, deadline=True)


def _seat(scene: Scene, news: Entry) -> NoticeText:
    if isinstance(news.happening, NewcomerWaits):
        return _message(scene, _("Someone is waiting to be let in"), [news.words])
    lines = [
        news.words,
        _("If this is your seat and you did not ask for that, open the campaign to stop it."),
    ]
    return _message(scene, _("A link to a seat"), lines)


_TO_THE_AWAITED: dict[str, Callable[[Scene, Notice], NoticeText | None]] = {
    Notice.Kind.REMINDER: _reminder,
    Notice.Kind.NUDGE: _nudge,
    Notice.Kind.OVERRULED: _overruled,
    Notice.Kind.MORE_TIME: _more_time,
    Notice.Kind.AWAITED: _awaited,
}
_OF_AN_EVENT: dict[str, Callable[[Scene, Entry], NoticeText]] = {
    Notice.Kind.REPORT: _report,
    Notice.Kind.UNDO: _undo,
    Notice.Kind.SEAT: _seat,
    Notice.Kind.RESTORE: _restore,
}
