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

Kind = Notice.Kind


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
    if notice.kind == Kind.TEST:
        lines = [_("This channel will hear when planning opens and when a report is out.")]
        return _message(scene, _("The channel works"), lines)
    if notice.kind in (Kind.REPORT, Kind.UNDO, Kind.RESTORE, Kind.SEAT):
        event = scene.events().filter(sequence=notice.sequence or 0, undone=False).first()
        return _of_an_event(scene, notice, scene.entry(event)) if event else None
    if notice.step != scene.campaign.step or scene.is_overdue:
        return None
    if notice.kind == Kind.PLANNING:
        return _planning(scene)
    if scene.is_working or (
        scene.phase == Phase.PLANNING and notice.seat and (notice.seat.ready or notice.seat.is_away)
    ):
        return None
    return _to_the_awaited(scene, notice)


def _message(scene: Scene, headline: str, lines: list[str], deadline: datetime | None = None) -> NoticeText:
    link = whole_address(scene.viewer.url("board"))
    return NoticeText(f"{scene.campaign.name}: {headline}", lines, link, deadline)


def _planning(scene: Scene) -> NoticeText:
    unrest = scene.this_round(h.UnrestRolled)
    lines = [unrest.words(scene.names)] if unrest else []
    lines.append(_("Make your plan, and mark yourself ready."))
    headline = _("Planning is open for round %(number)s") % {"number": scene.number}
    return _message(scene, headline, lines, scene.deadline)


def _to_the_awaited(scene: Scene, notice: Notice) -> NoticeText | None:
    match notice.kind:
        case Kind.REMINDER | Kind.NUDGE:
            headline = _("Round %(number)s is waiting for plans")
            unready = _("You have not marked yourself ready yet.")
            lines = [unready if notice.seat else status_of(scene).awaited]
            if notice.kind == Kind.NUDGE:
                by_the_gm = _("The GM asks for your plan.")
                lines.insert(0, by_the_gm if scene.has_gm else _("The organiser asks for your plan."))
        case Kind.OVERRULED:
            headline = str(Kind.OVERRULED.label)
            lines = [_("A teammate has changed the mission or the order of one of your cells. Look it over.")]
        case Kind.MORE_TIME:
            headline = _("More time to plan round %(number)s")
            lines = [
                _("The host was asleep, so plans could not be sent. You get that time back."),
                _("If you gave orders meanwhile, open the game to send them."),
            ]
        case _:
            for_the_gm = _("Round %(number)s is waiting for the GM")
            headline = for_the_gm if scene.has_gm else _("Round %(number)s is waiting for the mission")
            if scene.phase != Phase.PLANNING:
                lines = [status_of(scene).awaited]
            elif list(scene.awaited_sides) == [Role.GM]:
                lines = [_("The Resistance is ready. Only the Watchers' plan is missing.")]
            else:
                return None
    message = _message(scene, headline % {"number": scene.number}, lines, scene.deadline)
    awaited = [seat for seat in scene.seats if is_awaited(scene.campaign, scene.phase, seat)]
    return replace(message, awaited=awaited)


def _of_an_event(scene: Scene, notice: Notice, news: Entry) -> NoticeText:
    match notice.kind:
        case Kind.REPORT:
            return _report(scene, news)
        case Kind.UNDO:
            return _message(scene, _("Play was taken back"), [news.words])
        case Kind.RESTORE:
            lines = [news.words, _("Play goes on in round %(number)s.") % {"number": scene.number}]
            if scene.phase == Phase.PLANNING:
                lines.append(_("Look over your plan: changes made after the backup are gone too."))
            lines += filter(None, [status_of(scene).awaited])
            return _message(scene, _("Restored from a backup"), lines, scene.deadline)
        case Kind.SEAT if isinstance(news.happening, NewcomerWaits):
            return _message(scene, _("Someone is waiting to be let in"), [news.words])
    warning = _("If this is your seat and you did not ask for that, open the campaign to stop it.")
    return _message(scene, _("A link to a seat"), [news.words, warning])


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
