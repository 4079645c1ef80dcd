"""The window. Internal: nothing here is promised to other programs."""
