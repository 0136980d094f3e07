class Refusal(Exception):
    """The rules do not allow this. `code` says why and `about` what; the reader's side finds the words."""

    def __init__(self, code: str, **about: str | int) -> None:
        super().__init__(code, about)
        self.code = code
        self.about = about
