"""The Play tab of any game: the table that people sit at, and its review."""
