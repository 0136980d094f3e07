"""The manual, which is written as Markdown in `docs/` and served at `/help/`."""
