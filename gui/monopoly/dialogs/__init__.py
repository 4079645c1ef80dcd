"""The dialogs that change a board."""
