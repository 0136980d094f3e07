from django.dispatch import Signal

# Sent inside the transaction, with `seat`, `change` ("joined", "left" or "removed") and `actor` (a name).
# The log is kept by the operations app, which this one must not import.
seat_changed = Signal()
