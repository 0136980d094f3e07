from ..roles import PLAYERS, SIDES, Route

ROUTES = {
    "odds-grid": Route(PLAYERS, queries=("cell=reptile-1", "cell=badger-1")),
    # Each side refuses the aims of the other, and ignores its further fields.
    "suggest-plan": Route(
        SIDES, queries=("aim=hurt&appetite=bold", "aim=grow&appetite=cautious", "aim=hunt", "variant=2")
    ),
    "pin-order": Route(SIDES, (1,), method="post"),
}
