from ..roles import GM, PLAYERS, READERS, SIDES, Route

ROUTES = {
    "at-the-table": Route(GM),
    "table-screen": Route(READERS),
    "as-spectator": Route(SIDES),
    "unrest-dice": Route(SIDES),
    "execution-dice": Route(GM),
    "lock-watchers": Route(GM, method="post"),
    "unlock-watchers": Route(GM, method="post"),
    "show-plan": Route(PLAYERS, method="post"),
    "spoken-ready": Route(GM, method="post"),
}
