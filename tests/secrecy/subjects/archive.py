from ..roles import MEMBERS, SIGNED_IN, Route

ROUTES = {
    "archive": Route(MEMBERS),
    "download-archive": Route(MEMBERS),
    "import-campaign": Route(SIGNED_IN),
}
