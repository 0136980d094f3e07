"""German without gettext's tools: finding the marked messages, and compiling the catalogues."""
