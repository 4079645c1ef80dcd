"""Race games: Chutes and Ladders and its relatives."""
