"""From a photo of a real board to a board that can be edited over it."""
