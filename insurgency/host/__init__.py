"""Running an installation: its data folder, web server and workers."""
