def finish(table, moves=10**6):
    """Make a stored table's moves for its students, as a bot would."""
    table.catch_up()
    while not table.match.over and (moves := moves - 1) >= 0:
        match = table.match
        seat = match.waiting_for[0]
        table.act(seat, match.bot_action(seat), match.question(seat), table.sitters[seat].student_id)
