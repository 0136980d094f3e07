from django.contrib.auth.models import AbstractUser
from django.db import models


class Account(AbstractUser):
    language = models.CharField(max_length=10, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    wants_mail = models.BooleanField(default=True)
    # Until then, the play screen explains how an order is given.
    has_planned = models.BooleanField(default=False)
    # A guest has typed only this name. They have no password, and a username that nobody sees.
    guest_name = models.CharField(max_length=30, blank=True)

    def __str__(self) -> str:
        return self.guest_name or self.username
