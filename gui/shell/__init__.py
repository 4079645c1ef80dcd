"""The application: its window, menus and files."""
