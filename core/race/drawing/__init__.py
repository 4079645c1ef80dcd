"""How a race board looks. Nothing here changes a figure, and nothing here needs Qt."""
