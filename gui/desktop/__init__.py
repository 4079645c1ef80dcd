"""Fitting into the desktop: the launcher, the file type and the icon."""
