from django.db import models
from django.utils import timezone


class GmInvitation(models.Model):
    """The host's link that lets one person start campaigns. It is deleted when it is used or revoked."""

    token = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]


class DeletedAccount(models.Model):
    """Identifies a deleted account without naming it, so that a restore can delete it again."""

    former_id = models.PositiveBigIntegerField()
    date_joined = models.DateTimeField()


class Departure(models.Model):
    """This row exists while the game has moved away, and so marks a backup as the last before the move."""

    at = models.DateTimeField(default=timezone.now)
    # The host's settings are in no backup, so the legal notice is copied here to move with the game.
    legal_notice = models.TextField(blank=True)
