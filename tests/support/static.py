from insurgency.web import static


class StaticMiddleware(static.StaticMiddleware):
    """Every test client loads the middleware anew, and would go through all static files again."""

    found = {}

    def add_files_from_finders(self):
        if not self.found:
            super().add_files_from_finders()
            self.found.update(self.files)
        self.files.update(self.found)
