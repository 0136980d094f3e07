from django.db import models
from django.utils import timezone

from tribes.models import SeatKey


class KeptAnswer(models.Model):
    """The answer to a call with an Idempotency-Key, for when that call comes again."""

    token = models.ForeignKey(SeatKey, models.CASCADE, related_name="answers")
    # Both are hashes: of the header, and of the address and body that it came with.
    key = models.CharField(max_length=64)
    call = models.CharField(max_length=64)
    answer = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_answer_a_key")]

    def __str__(self) -> str:
        return f"Answer for token {self.token_id}"
