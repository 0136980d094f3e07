from typing import Any

from django.dispatch import receiver

from ..signals import sweeping
from .slices import revive


@receiver(sweeping)
def revive_forecasts(**_: Any) -> None:
    revive()
