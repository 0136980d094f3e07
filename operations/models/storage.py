from django.db import models

from tribes.models import Account, Campaign


class StartedCampaign(models.Model):
    """A campaign counts against its starter's limits until it is purged, even if its seats change hands."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="started")
    account = models.ForeignKey(Account, models.CASCADE, related_name="started_campaigns")
    imported_bytes = models.PositiveBigIntegerField(default=0)
