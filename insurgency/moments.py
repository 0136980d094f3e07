from collections.abc import Collection
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _


@cache
def zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones())]


def validate_zone(name: str) -> None:
    if name not in zones():
        raise ValidationError(_("There is no such time zone."))


def next_on(weekdays: Collection[int], at: time, zone: tzinfo, earliest: datetime) -> datetime:
    """Finds the first moment from `earliest` on that has one of these weekdays and this time in the zone.

    When the clocks change, a skipped time moves on with them, and a time that comes twice counts only once.
    """
    days = (earliest.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(8))
    moments = (datetime.combine(day, at, zone).astimezone(UTC) for day in days if day.weekday() in weekdays)
    return next(moment for moment in moments if moment >= earliest)


def instants(wall: datetime, zone: tzinfo) -> list[datetime]:
    """Lists the instants at which a zone's clocks show this time: one, or none or two when they change."""
    guesses = {wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)}
    return sorted(guess for guess in guesses if guess.astimezone(zone).replace(tzinfo=None) == wall)


def moment_words(moment: datetime, zone: tzinfo | None = None) -> str:
    """Words a moment and names its zone. Django's own `T` format is blank in the hour that happens twice."""
    local = timezone.localtime(moment, zone)
    short, place = local.tzname() or "", str(local.tzinfo).replace("_", " ")
    if short.startswith(("+", "-")):
        short = f"UTC{short}"
    return _("%(weekday)s, %(date)s, %(time)s %(zone)s") % {
        "weekday": date_format(local, "l"),
        "date": date_format(local, "DATE_FORMAT"),
        "time": f"{local:%H:%M}",
        "zone": short if short == place else f"{short} ({place})",
    }


def short_moment_words(moment: datetime) -> str:
    """Words a moment briefly in the reader's zone. Within the coming week, the weekday replaces the date."""
    local = timezone.localtime(moment)
    days_ahead = (local.date() - timezone.localdate()).days
    return date_format(local, "D H:i" if days_ahead < 7 else _("D j M, H:i"))
