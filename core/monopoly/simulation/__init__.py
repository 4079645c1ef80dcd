"""The styles in which computers play, and many games of them at once."""
