"""Project management through play: game rules, schedules and surveys, with no display code."""
