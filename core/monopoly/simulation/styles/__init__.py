"""The ways in which a seat can be played. A style looks at the game and returns a move."""
