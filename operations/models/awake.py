from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

# The sweep notes the time once a minute. A restart or a busy spell is shorter than this limit.
LONGEST_SILENCE = timedelta(minutes=3)


class Awake(models.Model):
    """The one row says when the sweep last ran, so a long gap shows that the host was asleep or off."""

    at = models.DateTimeField()

    @classmethod
    def asleep_since(cls) -> datetime | None:
        """Return when the host fell asleep, if the sweep has not yet given that time back."""
        silent = cls.objects.filter(at__lt=timezone.now() - LONGEST_SILENCE)
        return silent.values_list("at", flat=True).first()
