// Keeps a campaign page up to date.
