from ..roles import READERS, Route

ROUTES = {
    "dice": Route(READERS),
    "round-dice": Route(READERS, (1,)),
}
