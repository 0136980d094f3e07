from ..roles import SIDES, Route

ROUTES = {"plan": Route(SIDES)}
