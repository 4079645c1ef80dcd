"""Small widgets, dialogs, colours and settings. Nothing here knows of boards."""
