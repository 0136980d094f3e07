from ..roles import EVERYONE, GM, SIDES, SIGNED_IN, Route

ROUTES = {
    "start-solo": Route(SIGNED_IN, method="post"),
    "shared-game": Route(EVERYONE, queries=("seed=S9F1-JG2V-TJC0",)),
    "autopilot": Route(SIDES),
    "rehearse": Route(GM, method="post"),
    # Only an organiser may use these routes, and a table with a GM has none.
    "choose-missions": Route(frozenset(), method="post"),
    "make-organiser": Route(frozenset(), (2,), method="post"),
}
