"""Lists the sections that are exported and imported."""

from typing import Any

from . import houserules, talk, team
from .sections import Section

_LISTED: list[Section[Any]] = [houserules.DRAFT, houserules.PICTURE, talk.SECTION, team.SECTION]
SECTIONS = {section.name: section for section in _LISTED}
