from django_stubs_ext import StrOrPromise


class Refused(Exception):
    """A service declines and has changed nothing.

    `code` and `data` are for programs, and stay the same from release to release. `words` say why in the
    reader's language, and are filled in from `data`.
    """

    def __init__(self, code: str, words: StrOrPromise, /, **data: object) -> None:
        super().__init__(words % data if data else str(words))
        self.code, self.data = code, data

    def about(self, **data: object) -> "Refused":
        """Adds data for programs that the words do not mention."""
        self.data |= data
        return self


class MovedMeanwhile(Exception):
    """The campaign has changed since the request began, so its page would mix two states."""
