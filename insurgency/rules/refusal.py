class Refusal(Exception):
    """An action that the rules forbid. `code` and `about` say why, and are put into words when shown."""

    def __init__(self, code: str, **about: str | int) -> None:
        # Unpickling calls the class with the arguments given here, and it takes only the code by position.
        super().__init__(code)
        self.code = code
        self.about = about

    def __str__(self) -> str:
        return f"{self.code} {self.about}" if self.about else self.code
