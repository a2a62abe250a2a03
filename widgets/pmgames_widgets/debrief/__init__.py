"""Looking back at games: the replays after FLOAT!, stepping through, and a whole class side by side."""
