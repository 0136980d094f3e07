from ..roles import GM, PLAYERS, SIDES, Route

ROUTES = {
    "plan": Route(SIDES),
    "ready": Route(SIDES, method="post"),
    "add-order": Route(PLAYERS, queries=("type=sabotage&habitat=rabbit&cells=badger-1",)),
    "edit-order": Route(PLAYERS, (1,)),
    "remove-order": Route(PLAYERS, (1,), method="post"),
    "add-watcher-order": Route(GM, queries=("type=patrol&habitat=dog",)),
    "edit-watcher-order": Route(GM, (1,)),
    "remove-watcher-order": Route(GM, (1,), method="post"),
}
