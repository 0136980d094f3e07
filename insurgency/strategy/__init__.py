"""Looking ahead: what a plan may bring, and which plan to make. As pure as the rules that it builds on."""
