from insurgency.strategy.simulation import Styles
from operations.features.forecast.services import start_forecast
from operations.features.forecast.slices import work

from ..roles import GM, PLAYERS, SIDES, Route

ROUTES = {
    "odds-grid": Route(PLAYERS, queries=("cell=reptile-1", "cell=badger-1")),
    # Each side refuses the aims of the other, and ignores its further fields.
    "suggest-plan": Route(
        SIDES, queries=("aim=hurt&appetite=bold", "aim=grow&appetite=cautious", "aim=hunt", "variant=2")
    ),
    "pin-order": Route(SIDES, (1,), method="post"),
    "forecast": Route(GM),
    "cancel-forecast": Route(GM, method="post"),
}


def player_secrets(table, twin):
    """A forecast that is made while the plans differ."""
    start_forecast(table.gm, Styles(), runs=3, rounds=3, seed=1)
    work(table.campaign.forecast.pk, 0, 3)
