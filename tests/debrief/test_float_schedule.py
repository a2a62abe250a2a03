"""The game as a schedule: games worked out by hand, and any game against a second way of scheduling it."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from pmgames.games import new_match
from pmgames.games.float_game import GAME, CallFloat, KeepDays, Sell
from pmgames.games.float_game.played import as_played
from pmgames.games.float_game.totals import totals
from pmgames.schedule import analyse
from tests.games.float_game.tabletop import CALM, Tabletop, card


def played(table):
    return as_played(table.match.events, "ABCDEF")


def chain(game):
    return [(leg.turns[0].activity, leg.days, leg.adds, game.why(leg)) for leg in game.chain]


def floats(game):
    return {bar.name: bar.total_float for bar in game.bars}


def test_work_passed_on_within_a_day_adds_no_day():
    table = Tabletop(card("Dig", 1, 0), card("Pour", 2, 1), card("Paint", 3, 2), length="short")
    table.luck(6).calm_turn()
    table.calm_turn("1346").luck(6).calm_turn("13").luck(6).calm_turn("1")
    table.calm_turn("452").calm_turn("46452").calm_turn("346452")
    game = played(table)
    assert game.over and game.days == 3
    assert chain(game) == [
        ("Dig", "1–2", 2, "Began on the first day."),
        ("Pour", "2", 0, "B waited 1 day, until Dig was done in zone 1."),
        ("Paint", "2–3", 1, "C waited 1 day, until Pour was done in zone 1."),
    ]


def test_the_slower_of_two_lower_activities_sets_the_pace_and_the_other_has_float():
    table = Tabletop(card("Dig", 1, 0), card("Haul", 1, 2), card("Pour", 2, 1), length="short")
    table.luck(6).calm_turn("1346").luck(6).calm_turn("13")
    table.calm_turn("452").luck(6).calm_turn("1").calm_turn("46")
    table.calm_turn("34").calm_turn("452")
    table.calm_turn("6452")
    game = played(table)
    assert game.over and chain(game) == [
        ("Haul", "1", 1, "Began on the first day."),
        ("Pour", "2–4", 3, "B waited 1 day, until Haul was done in zone 1."),
    ]
    # A plays before B, so Dig could have done zone 1 on day 2, and zones 5 and 2 on day 4.
    assert [game.total_floats[turn.number] for turn in game.bars[0].turns] == [1, 2]
    assert floats(game) == {"Dig": 1, "Haul": 0, "Pour": 0}


def eventful():
    cards = card("Dig", 1, 0), card("Haul", 1, 1), card("Fence", 1, 2), card("Pour", 2, 0)
    table = Tabletop(*cards, length="short")
    table.luck(6, "Unforeseen Event").walk("1346").luck(1).calm_turn("13").luck(6).calm_turn("1")
    table.luck(CALM).do(CallFloat(1)).do(KeepDays(), 0).do(Sell("Fence", 1), 2).walk("46452").calm_turn("3")
    table.calm_turn("452").luck(CALM)  # C has sold its last day, and A takes Fence over
    table.calm_turn("46452")
    table.luck(6).calm_turn("1346")
    table.calm_turn("452")
    return table


def test_a_takeover_ties_up_its_heir_and_a_day_sold_off_the_chain_buys_nothing():
    game = played(eventful())
    assert game.over and chain(game) == [
        ("Fence", "1–4", 4, "Began on the first day. Taken over on day 3."),
        ("Pour", "5–6", 2, "A was busy with Fence."),
    ]
    assert floats(game) == {"Dig": 0, "Haul": 2, "Fence": 0, "Pour": 0}  # Dig, with its missed day, is as long
    assert game.trades == ((2, 2, 1, 1, 1, "Fence", "Haul"),)
    assert game.accounts() == [(2, 1, 1, 1)]
    assert game.findings() == [
        "The chain that set the finish runs through 2 of the 4 activities.",
        "At least one other chain is just as long.",
        "Critical, with no day to spare: 8 of 10 turns.",
        "Takeovers on those turns: 1 of 1.",
        "Days of float bought for them: 0 of 1.",
    ]


def test_a_missed_day_is_on_the_chain_only_where_it_held_up_the_finish():
    table = Tabletop(card("Dig", 1, 0), card("Haul", 1, 1), card("Fence", 1, 2), card("Pour", 2, 0), length="short")
    table.luck(6).calm_turn("1346").luck(6, "Unforeseen Event").walk("13").luck(6).calm_turn("1")
    table.calm_turn("452").calm_turn("346452")
    table.luck(6, "Unforeseen Event").walk("1")
    table.calm_turn("46452")
    table.calm_turn("346452")
    game = played(table)
    assert game.over and chain(game) == [
        ("Dig", "1–2", 2, "Began on the first day."),
        ("Pour", "3–5", 3, "A was busy with Dig. Missed 1 day on the way."),
    ]
    assert [(bar.name, bar.missed) for bar in game.bars if bar.missed] == [("Haul", (2,)), ("Pour", (4,))]
    assert floats(game) == {"Dig": 0, "Haul": 1, "Fence": 1, "Pour": 0}


def test_a_game_with_no_turn_yet_has_an_empty_schedule():
    game = as_played(new_match("float", "ABC", seed=1).events, "ABC")
    assert (game.days, game.chain, game.network, game.findings()) == (0, (), None, [])


SETTINGS = [{}, {"length": "short"}, {"length": "crane", "project": "big"}]


def wild_game(players, seed, options, moves=10**6):
    """Between players who often move at random, and so leave zones undone and days wasted."""
    match, rng = new_match("float", "ABCDEF"[:players], seed=seed, settings=options), Random(seed)
    while not match.over and (moves := moves - 1):
        seat = match.waiting_for[0]
        wild = rng.random() < 0.3
        match.act(seat, rng.choice(match.legal(seat)) if wild else match.bot_action(seat, GAME.bots["trader"]))
    return match


def games():
    lengths = st.sampled_from([10**6, 10**6, 60])
    return st.builds(wild_game, st.integers(3, 6), st.integers(0, 10**6), st.sampled_from(SETTINGS), lengths)


@given(games())
def test_the_forward_pass_gives_every_turn_the_day_on_which_it_was_played(match):
    game = as_played(match.events, "ABCDEF")
    schedule = analyse(game.network)
    days = [event.facts["day"] for event in match.events if event.kind in ("moved", "takeover")]
    assert [timing.early_finish for timing in schedule] == days
    assert schedule.duration == sum(leg.adds for leg in game.chain) == days[-1]
    assert all(schedule[str(turn.number)].critical for turn in game.on_chain)
    assert game.on_chain[0].day == 1
    if match.over:
        built = totals(match.events)
        assert (game.days, game.days_traded, game.takeovers) == (match.state.day, built.days_traded, built.takeovers)
        assert sum(account.days for account in game.accounts()) == built.days_traded


@given(games())
def test_every_reason_given_is_in_the_log(match):
    game = as_played(match.events, "ABCDEF")
    log = {(e.kind, e.facts["day"], e.facts.get("seat")): e.facts for e in match.events}
    for leg in game.chain[1:]:
        first, before = leg.turns[0], leg.hold.before
        yesterday = first.day - 1
        if leg.hold.why == "zone":
            assert log["waited", yesterday, first.seat]["activity"] == first.activity and first.waited >= 1
            assert leg.hold.zone in log["moved", before.day, before.seat]["worked"]
            assert before.sequence < first.sequence and before.day >= yesterday
        elif leg.hold.why == "phase":
            assert ("phase", first.day, None) in log and before.day == yesterday
        elif leg.hold.why == "missed":
            assert ("missed", yesterday, first.seat) in log
        else:
            assert (leg.hold.why, before.seat, before.day) == ("company", first.seat, yesterday)


def finish_with_one_turn_held(match, held, days):
    """Take the same turns day by day under the game's rules, with no network, but start one of them late."""
    phases, number, skips = [], 0, False
    for event in match.events:
        if event.kind == "phase":
            phases.append((event.facts["dealt"], []))
        elif event.kind == "event":
            skips = event.facts["effect"] == "skip"
        elif event.kind in ("moved", "takeover"):
            phases[-1][1].append(
                {**event.facts, "skips": skips, "from": event.facts["day"] + days if number == held else 0}
            )
            number += 1
    day, misses, seats = 0, {}, len(match.players)
    for dealt, left in phases:
        done = {name: set() for name, _, _ in dealt}
        sequence = {name: sequence for name, sequence, _ in dealt}
        first = min((sequence, owner) for _, sequence, owner in dealt)[1]
        while left:
            day += 1
            for seat in ((first + step) % seats for step in range(seats)):
                turn = next((turn for turn in left if turn["seat"] == seat), None)
                if not turn or misses.get(seat) == day or day < turn["from"]:
                    continue
                name, zones = turn["activity"], set(turn.get("worked", ()))
                ready = (
                    set("123456").intersection(*(done[o] for o in done if sequence[o] < sequence[name])) - done[name]
                )
                if ready and zones <= ready and turn is next(other for other in left if other["activity"] == name):
                    done[name] |= zones
                    left.remove(turn)
                    misses[seat] = day + 1 if turn["skips"] else None
    return day


def test_total_float_is_how_far_a_turn_can_slip():
    exact = []
    for seed in range(24):
        match = wild_game(3 + seed % 4, seed, SETTINGS[0 if seed < 3 else 1])
        game = as_played(match.events, "ABCDEF")
        for turn, total_float in zip(game.turns, game.total_floats, strict=True):
            assert finish_with_one_turn_held(match, turn.number, total_float) == game.days
            exact.append(finish_with_one_turn_held(match, turn.number, total_float + 1) == game.days + 1)
            # The network ties a turn that did no zone to the first that was ready, where the rules would take any.
            later = [other for other in game.turns[turn.number :] if other.phase == turn.phase]
            assert exact[-1] or any(other.sequence > 1 and not other.zones for other in later)
    assert sum(exact) > 0.98 * len(exact)
