from django.dispatch import Signal

# Sent for each new event once its service has finished, still under the campaign's lock, with `game` and
# `happening`. The sender is the happening's class. A receiver may record more.
happened = Signal()

# Sent every few seconds by the sweep, for whatever falls due by the clock.
sweeping = Signal()
