from functools import lru_cache

import msgspec
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from insurgency.moments import validate_zone
from insurgency.rules import Ruleset

MAX_ROUND = 100_000


class RealDice(models.TextChoices):
    NONE = "none", _("The app rolls all dice")
    UNREST = "unrest", _("Unrest is rolled by hand")
    ALL = "all", _("Every roll is made by hand")


class Autopilot(models.TextChoices):
    OFF = "off", _("Plans for itself")
    ROUND = "round", _("The advisor plans one round")
    ALWAYS = "always", _("The advisor plans every round")


class WholeCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(partial=False)


class Campaign(models.Model):
    # An archive carries these options along. None of them is a secret.
    OPTIONS = (
        "real_dice",
        "rolls_unrest_itself",
        "keeps_records_itself",
        "planning_hours",
        "deadline_days",
        "deadline_time",
        "deadline_zone",
        "resistance_autopilot",
        "watchers_autopilot",
        "wants_leaders",
    )

    name = models.CharField(max_length=80)
    created_at = models.DateTimeField(default=timezone.now)
    imported_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # A partial campaign lacks some rows: an import is still writing them, or the purge is deleting them.
    partial = models.BooleanField(default=False)
    # One person may sit on either side of a sandbox, so nobody can be invited to it.
    sandbox = models.BooleanField(default=False)
    # A lesson is a sandbox with one player. It is left out wherever that account's campaigns are counted.
    is_lesson = models.BooleanField(default=False)
    # This token opens the spectator's view to anyone who has the link. It is blank while that is off.
    public_token = models.CharField(max_length=64, blank=True, db_index=True)
    # Other sites may show the table screen of the public link in a frame.
    embeddable = models.BooleanField(default=False)

    real_dice = models.CharField(max_length=10, choices=RealDice, default=RealDice.NONE)
    rolls_unrest_itself = models.BooleanField(default=False)
    keeps_records_itself = models.BooleanField(default=False)
    planning_hours = models.PositiveIntegerField(null=True, blank=True)
    # A weekly deadline has its weekdays as digits, from 0 for Monday, and a time of day in a zone.
    deadline_days = models.CharField(max_length=7, blank=True, validators=[RegexValidator(r"\A[0-6]+\Z")])
    deadline_time = models.CharField(
        max_length=5, default="20:00", validators=[RegexValidator(r"\A([01][0-9]|2[0-3]):[0-5][0-9]\Z")]
    )
    deadline_zone = models.CharField(max_length=64, default="UTC", validators=[validate_zone])
    resistance_autopilot = models.CharField(max_length=10, choices=Autopilot, default=Autopilot.OFF)
    watchers_autopilot = models.CharField(max_length=10, choices=Autopilot, default=Autopilot.OFF)
    # Whether players lead the cells. It is empty in an older campaign that has yet to answer the offer.
    wants_leaders = models.BooleanField(null=True, blank=True)
    # The autopilot has yet to plan for these roles. The seal waits for them.
    plans_due = models.JSONField(default=list, blank=True)
    # In a pause, and after an import or a restore, nothing moves by itself until a person starts the clock.
    clock_held = models.BooleanField(default=False)

    # Secrets written in these spans of time, each [start or null, end], are hidden from the present players.
    put_away = models.JSONField(default=list, blank=True)

    round_number = models.PositiveIntegerField(default=1)
    scouted = models.JSONField(default=list, blank=True)
    disinformation = models.BooleanField(default=False)
    ended = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)
    # The table screen shows this beat of the last report while someone is telling it.
    told_beat = models.PositiveIntegerField(null=True, blank=True)

    # The step rises whenever play moves on or back, so that a form or task can tell that it is stale.
    step = models.PositiveIntegerField(default=0)
    # Each audience has its own counter, since a shared one would tell each side when the other is busy.
    public_revision = models.PositiveBigIntegerField(default=0)
    players_revision = models.PositiveBigIntegerField(default=0)
    gm_revision = models.PositiveBigIntegerField(default=0)
    # The discussions have separate counters, so that a remark redraws no page.
    public_talk = models.PositiveBigIntegerField(default=0)
    players_talk = models.PositiveBigIntegerField(default=0)
    gm_talk = models.PositiveBigIntegerField(default=0)

    objects = WholeCampaigns()
    with_partial = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("board", args=[self.pk])

    def is_put_away(self, written_at: str = "at") -> models.Q:
        """Matches the secrets that are hidden from the present players, by the time column `written_at`."""
        matches = models.Q(pk__in=[])
        for start, end in self.put_away:
            after = {f"{written_at}__gte": start} if start else {}
            matches |= models.Q(**{f"{written_at}__lte": end}, **after)
        return matches

    def autopilot(self, role: str) -> Autopilot:
        """Returns the autopilot setting of the side on which this role plays."""
        sides = {"player": self.resistance_autopilot, "gm": self.watchers_autopilot}
        return Autopilot(sides.get(role, Autopilot.OFF))

    def on_autopilot(self, role: str) -> bool:
        return self.autopilot(role) != Autopilot.OFF


class Edition(models.Model):
    """One version of a campaign's ruleset. It never changes; the next round takes up the newest."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="editions")
    number = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_edition_a_number")]

    @property
    def ruleset(self) -> Ruleset:
        return _read_ruleset(self.text)

    @staticmethod
    def write(ruleset: Ruleset) -> str:
        return msgspec.json.encode(ruleset).decode()


@lru_cache(maxsize=64)
def _read_ruleset(text: str) -> Ruleset:
    return msgspec.json.decode(text, type=Ruleset)
