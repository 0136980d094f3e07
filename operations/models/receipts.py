from django.db import models


class Receipt(models.Model):
    """Proof that a request was carried out, for when it arrives again. See state/repeats.py."""

    # `key` is a hash of the sender and their key, and `call` of the request's address and content.
    key = models.CharField(max_length=64, primary_key=True)
    call = models.CharField(max_length=64)
    # The answer is blank if it must not be given again, or if the process was killed before it had one.
    answer = models.TextField(blank=True)
    expires_at = models.DateTimeField(db_index=True)
