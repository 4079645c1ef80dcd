"""The three columns, and the bases of panels and forms. Nothing here knows which game it is."""
