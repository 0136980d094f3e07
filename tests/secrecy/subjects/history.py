from ..roles import READERS, Route

ROUTES = {
    "history": Route(READERS),
    "round": Route(READERS, (1,)),
}
