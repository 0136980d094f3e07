class Refusal(Exception):
    """The rules do not allow this. `code` says why and `about` what; the reader's side finds the words."""

    def __init__(self, code: str, **about: str | int) -> None:
        # Only the code: pickling calls the class with these arguments, then restores the attributes.
        super().__init__(code)
        self.code = code
        self.about = about

    def __str__(self) -> str:
        return f"{self.code} {self.about}" if self.about else self.code
