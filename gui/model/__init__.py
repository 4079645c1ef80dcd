"""The state of the window, without a widget. Every view reads and changes only this."""
