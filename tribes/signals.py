from django.dispatch import Signal

# Sent inside the transaction, with `seat`, `change` ("joined", "left" or "removed") and `actor` (a name).
# The log is kept by the operations app, which this one must not import.
seat_changed = Signal()

# Sent with `campaign`, `account` and its `seats` there. A receiver returns whether it has been the GM.
recalling_gms = Signal()
