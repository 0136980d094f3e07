from ..roles import SIDES, Route

ROUTES = {"mission": Route(SIDES)}
