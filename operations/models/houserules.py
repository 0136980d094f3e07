from django.db import models

from tribes.models import Campaign


class RulesetDraft(models.Model):
    """The ruleset that the GM is working on. It exists only while it differs from the newest edition."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="ruleset_draft")
    text = models.TextField()


class ValleyPicture(models.Model):
    """The picture behind the map. It is a row so that every web process and every backup has it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="valley_picture")
    # The digest is part of the picture's address, so that browsers can cache it for good.
    digest = models.CharField(max_length=16)
    webp = models.BinaryField()
