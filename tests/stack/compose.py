"""docker-compose.yml, read as Compose reads it."""

import re

import yaml

from insurgency.paths import ROOT

FILE = ROOT / "docker-compose.yml"
VARIABLE = re.compile(r"\$\{(\w+):([-?])([^}]*)\}")


class UnsetVariable(Exception):
    pass


def services(**variables):
    """The services, with these variables as the host's `.env`."""

    def value(match):
        name, how, fallback = match.groups()
        if how == "?" and not variables.get(name):
            raise UnsetVariable(fallback)
        return variables.get(name) or fallback

    def fill(node):
        if isinstance(node, dict):
            return {key: fill(inner) for key, inner in node.items()}
        if isinstance(node, list):
            return [fill(inner) for inner in node]
        if isinstance(node, str):
            assert "$" not in VARIABLE.sub("", node), f"This reader does not know the syntax of {node}"
            return VARIABLE.sub(value, node)
        return node

    return fill(yaml.safe_load(FILE.read_text(encoding="utf-8"))["services"])
