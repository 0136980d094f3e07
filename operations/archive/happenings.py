from typing import ClassVar

from django.utils.translation import gettext as _

from tribes.names import Names

from ..log.happening import Happening


class ArchiveImported(Happening, frozen=True):
    kind: ClassVar = "archive-imported"
    undoable: ClassVar = False

    def words(self, names: Names) -> str:
        return _("The campaign is imported. The archive's seeds may have been seen, so new ones are drawn.")
