"""Instants as people read and type them."""

from datetime import UTC, datetime, tzinfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _


def instants(wall: datetime, zone: tzinfo) -> list[datetime]:
    """When a zone's clocks show this time: once, but never or twice as they change."""
    guesses = {wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)}
    return sorted(guess for guess in guesses if guess.astimezone(zone).replace(tzinfo=None) == wall)


def moment_words(moment: datetime, zone: tzinfo | None = None) -> str:
    """In the reader's zone, which is named. Django's own `T` is blank in the hour that happens twice."""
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
