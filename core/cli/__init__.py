"""The command line. It calls the same functions as the window, so the two cannot disagree."""
