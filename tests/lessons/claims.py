"""What the lessons say, worked out again. A claim is a phrase that must appear, with its numbers computed here."""

from itertools import product
from math import comb
from statistics import fmean

from pmgames.core import load_content
from pmgames.exercises import odds, question
from pmgames.exercises.bot_games import average_card, judged_game
from pmgames.exercises.parade import ROOMS, TRADES, averages, parade
from pmgames.exercises.paths import length, paths
from pmgames.games import float_game, mawc
from pmgames.games.float_game.content import MOST_DAYS
from pmgames.games.float_game.site import ALL_ZONES, STORAGE, steps_to_cover
from pmgames.games.mawc.content import FULL, TIERS
from pmgames.schedule import Estimate, analyse, cost_curve, crash, simulate
from pmgames_widgets.lessons import BotRace, FloatTables, Teams
from pmgames_widgets.pages.lessons.chances import LOSS, POLICY
from tests.lessons.course import finish


def slip(project, **delays):
    later = project.with_durations({id: project[id].duration + days for id, days in delays.items()})
    return analyse(later).duration - analyse(project).duration


def figure(cell):
    """The number before the ± in a lab's table."""
    return float(cell.split()[0].rstrip("%"))


def share(cases):
    return 100 * fmean(cases)


def lesson_1(treehouse, **_):
    plan, play = analyse(treehouse), question("play-days").project
    long, near, short = sorted((length(treehouse, path) for path in paths(treehouse)), reverse=True)
    yield f"{sum(a.duration for a in treehouse.activities)} days of work in the treehouse, but it takes only {long}"
    yield f"The paths take {long}, {near} and {short} days"
    yield f"Time starts at {plan['A'].early_start}"
    yield f"trimmed at {plan['C'].early_finish}, but the timber comes at {plan['B'].early_finish}"
    yield f"the deck starts at {plan['D'].early_start}"
    yield f"The last box finishes at {plan['G'].early_finish}"
    yield f"ready at {plan['E'].early_finish}, but nobody needs it until the painting starts at {plan['G'].early_start}"
    yield f"slip by {plan['E'].total_float} days"
    yield f"has just {plan['C'].total_float} day of float"
    yield f"grows to {short} + 3"
    yield f"drops to {long} − 2"
    yield f"through C still takes {near}"
    yield f"the {analyse(play).duration} days of the plan"
    assert set(plan.critical) == set("ABDFG")
    assert [slip(play, **{id: -1}) for id in "BCE"] == [-1, 0, 0]
    yield {
        "treehouse-days": plan.duration,
        "late-ladder": slip(treehouse, E=3),
        "quick-timber": -slip(treehouse, B=-2),
        "play-days": analyse(play).duration,
        "play-path": "".join(analyse(play).critical_path),
        "play-late-set": slip(play, C=5),
    }


def lesson_2(cafe, **_):
    plan, film = analyse(cafe), question("film-total").project
    (shared,) = {plan[id].total_float for id in "CDE"}
    yield f"the café takes {plan.duration} days"
    yield f"(C) takes {cafe['C'].duration} days"
    yield f"The kitchen takes {cafe['B'].duration} days"
    yield f"can start at {plan['C'].early_start}, and must start by {plan['C'].late_start}"
    yield f"{shared} days of total float"
    yield f"has {shared} to spare"
    assert slip(cafe, C=3, D=3, E=3) == question("three-delays").answer
    yield "Lengthen C by 3 days"
    yield "those two by 3 days each"
    yield f'shows "{shared} days" three times, but there are not {3 * shared} days to spend. It is one gap of {shared}'
    yield f"their {analyse(cafe.delayed('C', 3))['F'].total_float} days were never touched"
    yield f"printed at {plan['E'].early_finish}, and the opening starts at {plan['G'].early_start}"
    yield f"E has {plan['E'].free_float} days of free float"
    assert plan["C"].free_float == plan["D"].free_float == analyse(film)["D"].free_float == 0
    assert analyse(film)["D"].total_float > 0
    yield {
        "menu-float": plan["C"].total_float,
        "three-delays": slip(cafe, C=3, D=3, E=3),
        "film-total": analyse(film)["C"].total_float,
        "film-free": analyse(film)["C"].free_float,
        "film-left": analyse(film.delayed("C", 3))["E"].total_float,
    }


def lesson_3(park, overhead, **_):
    best, greedy, robot = cost_curve(park), cost_curve(park, greedy=True), question("robot-one").project
    days, bot = best.normal_duration, cost_curve(robot)

    def room(project, ids):
        (cut,) = {project[id].duration - project[id].crash.duration for id in ids}
        return cut

    def prices(curve, count):
        costs = [curve.extra_cost(curve.normal_duration - saved) for saved in range(count + 1)]
        return [f"${costs[n + 1] - costs[n]:,}" for n in range(count)]

    yield f"The plan says {days} days"
    yield f"A and E can lose {room(park, 'AE')} days each, and the others only {room(park, 'BCD')}"
    for path in paths(park):
        yield f"{' → '.join(path)}, which takes {length(park, path)} days"
    assert crash(park, days - 1).schedule.critical_path_count == 3
    assert (crash(park, days - 1).cuts, crash(park, days - 2).cuts) == ({"C": 1}, {"A": 1, "E": 1})
    yield f"all three paths take {days - 1} days"
    yield f"Get to {days - 2} days"
    yield f"Greedy cuts C for {prices(greedy, 2)[0]}"
    yield f"for {prices(greedy, 2)[1]} more. That makes ${greedy.extra_cost(days - 2)}"
    yield f"the {prices(best, 1)[0]} for C"
    yield f"opens in {days - 2} days, for ${best.extra_cost(days - 2)}"
    yield "cost to save: {}, {}, {} and {} in turn".format(*prices(best, 4))
    yield "The days cost {}, {}, {} and {} in turn".format(*prices(best, 4))
    yield f"Below {best.shortest_duration} days"
    yield f"is open costs ${overhead}"
    yield f"Going to {days - 2} days costs ${best.extra_cost(days - 2)}"
    assert greedy.best_duration(overhead) == days - 1
    yield f"can lose {room(robot, 'A')} day, the building and the programming {room(robot, 'BC')} each"
    yield f"the poster {room(robot, 'D')}"
    yield "The first day costs {}, the second {} and the third {}".format(*prices(bot, 3))
    yield {
        "first-day": best.extra_cost(days - 1),
        "second-day": best.extra_cost(days - 2),
        "best-length": best.best_duration(overhead),
        "robot-one": bot.extra_cost(bot.normal_duration - 1),
        "robot-two": bot.extra_cost(bot.normal_duration - 2),
        "robot-bonus": bot.normal_duration - bot.best_duration(100),
    }


def lesson_4(crew_days, festival, **_):
    assert crew_days == list(odds.CREW_DAYS)
    plan, result = round(fmean(crew_days)), simulate(festival, trials=10_000, seed=1)
    one, two, four = ([max(crews) for crews in product(crew_days, repeat=n)] for n in (1, 2, 4))
    alone, permit = f"{share(days <= plan for days in one):.0f}%", festival["D"].estimate
    safe = next(day for day in range(50) if result.chance(day) >= 0.9)
    yield "take {}, {}, {}, {} or {} days".format(*crew_days)
    yield f"That averages {plan}, so you write {plan} days"
    yield f"crew done within {plan} days"
    yield f"within {plan} days {alone} of the time"
    yield f"takes {plan} days in the plan, so the plan still says {plan} days"
    yield f"Only {sum(days <= plan for days in two)} of those {len(two)} cases take {plan} days or fewer"
    yield f"That is {share(days <= plan for days in two):.0f}%, which is {alone} of {alone}"
    yield f"the chance by {alone} again"
    yield f"takes {fmean(four):.1f} days on average, although each crew averages {plan}"
    yield f"the plan says {fmean(map(sum, product(crew_days, repeat=4))):.0f} days"
    yield f"{permit.optimistic} days at best, {permit.most_likely} most likely and {permit.pessimistic} at worst"
    assert all(activity.duration == activity.estimate.mean for activity in festival.activities)
    yield f"Here are {result.trials:,} of them"
    yield f"durations, says {result.planned} days"
    yield f"The planned {result.planned} days are enough in only about {result.chance(result.planned):.0%}"
    yield f"To be 90% sure takes {safe}. The extra {safe - result.planned} days"
    assert analyse(festival)["C"].total_float > 0
    yield f"critical in about {result.criticality['C']:.0%}"
    yield {
        "four-crews": round(share(days <= plan for days in four)),
        "festival-promise": safe,
        "two-suppliers": share(cake < 9 and band < 8 for cake, band in product(range(10), repeat=2)),
        "three-points": Estimate(2, 5, 14).mean,
        "shared-weather": share(all([weather >= 4] * 4) for weather in range(10)),
    }


def lesson_5(**_):
    steady, wild, fast = averages((5, 5)), averages((1, 9)), averages((1, 11))
    mild, middling, apart, close = averages((4, 6)), averages((3, 7)), averages((1, 9), 4), averages((1, 9), 2)
    yield f"has {ROOMS} rooms"
    yield from (
        "beats `(1, 9)`",
        "always do 5 rooms",
        "roll 9",
        '"Always 5"',
        '"1 or 9"',
        '"1 or 11"',
        "gaps from 1 to 6",
    )  # settings
    yield f"needs {ROOMS // 5} weeks, and the painters start {len(TRADES) - 1} weeks after the framers"
    yield f"the hotel takes {steady.weeks:.0f} weeks"
    yield f"Steady crews finish in {steady.weeks:.0f} weeks"
    yield f"about {mild.weeks:.0f} weeks with crews of 4 or 6, about {middling.weeks:.0f} with 3 or 7"
    yield f"about {wild.weeks:.0f} with 1 or 9"
    yield f"4 or 6 finish in about {mild.weeks:.0f} weeks"
    yield f"had {fmean((1, 11)) / 5 - 1:.0%} more capacity"
    yield f"take {steady.weeks:.0f} weeks, and the faster ones about {fast.weeks:.0f}"
    yield f"= {steady.weeks_on_site:.0f} weeks of wages"
    yield f"from about {wild.weeks:.0f} weeks to {apart.weeks:.0f}"
    yield f"from about {wild.weeks_on_site:.0f} weeks to {apart.weeks_on_site:.0f}"
    yield f"a gap of 2 weeks saves about {wild.weeks_on_site - close.weeks_on_site:.0f} weeks of wages"
    yield "Make every crew do 4 or 6"
    yield "Make every crew do 1 or 11"
    yield "The last starts 2 weeks after"
    assert 0 < close.weeks - wild.weeks < 1
    assert mild.weeks < fast.weeks < wild.weeks < apart.weeks
    assert averages((1, 9), 6).weeks_on_site > steady.weeks_on_site
    wasted = [sum(parade((1, 9), seed=seed).lost_by(trade, 99) for seed in range(200)) for trade in range(5)]
    assert wasted[0] == 0
    assert wasted == sorted(wasted)
    yield {"parade-wild": round(wild.weeks), "parade-week": min(9, 23 - 20), "parade-steady": 40 // 4 + (3 - 1)}


def lesson_6(site, **_):
    content, steps = load_content(float_game.GAME), steps_to_cover(STORAGE, ALL_ZONES, False)
    chance = [share(sum(dice) >= steps for dice in product(range(1, 7), repeat=n)) for n in range(5)]
    misers, loners, traders = (finish(FloatTables(), others=habit) for habit in ("miser", "loner", "trader"))
    lone_miser = finish(FloatTables(you=True), yours="miser")
    house = {you: finish(FloatTables(you=True), yours=you, fee="owner") for you in ("miser", "trader")}
    yield f"up to {MOST_DAYS} days"
    yield f"you get ${content.bonus_per_day} for each"
    yield f"at ${content.float_price} each"
    yield f"you pay them ${content.takeover_fee}"
    yield f"at least {steps} steps"
    yield f"Of the {6 * 6} ways that two dice can fall, {chance[2] * 36 / 100:.0f} make {steps} or more"
    yield f"The second day adds about {chance[2] - chance[1]:.0f} points"
    yield f"The third adds {chance[3] - chance[2]:.0f}, and a fourth would add only {chance[4] - chance[3]:.0f}"
    yield f"gives up a ${content.bonus_per_day} bonus and gets ${content.float_price} for it"
    yield f"pays ${content.float_price}, and escapes a ${content.takeover_fee} fee"
    yield f"Loners take about {figure(loners[1]):.0f} days and traders about {figure(traders[1]):.0f}"
    yield f"finishes about {figure(loners[1]) - figure(traders[1]):.0f} days sooner"
    yield f"Misers take about {figure(misers[1]):.0f}"
    assert figure(traders[2]) < figure(loners[2])
    assert figure(traders[3]) <= figure(misers[3])
    assert abs(figure(lone_miser[3]) - figure(traders[3])) < 0.5
    assert figure(lone_miser[1]) > figure(traders[1])
    assert figure(house["miser"][1]) > figure(house["trader"][1])
    yield f"about ${figure(house['miser'][3]) - figure(house['trader'][3]):.0f} ahead"
    yield f"a contract for 6 days, and need {site['A'].duration}. They have {6 - site['A'].duration} days to spare"
    yield f"a contract for {site['C'].duration} days, and need both"
    assert (slip(site, A=1), slip(site, C=1)) == (1, 0)
    yield f"have {analyse(site)['C'].total_float} days of total float"
    sellers = {"One with 2 days, who needs 1 step": (1, 2), "One with 3 days, who needs 7 steps": (7, 3)}
    sellers |= {"One with 1 day, who needs 1 step": (1, 1)}
    harm = {who: odds.chance_to_finish(n, d) - odds.chance_to_finish(n, d - 1) for who, (n, d) in sellers.items()}
    yield from sellers
    yield {
        "two-rolls": round(chance[2]),
        "spare-day": round(share(roll >= 3 for roll in range(1, 7))),
        "best-seller": min(harm, key=harm.get),
    }


def lesson_7(**_):
    content, (cost, points) = load_content(mawc.GAME), average_card("investor")
    wins = {(b, t): figure(finish(Teams(), bot=b, tier=t)[1]) for b in ("thrifty", "investor") for t in TIERS}
    hard = {
        area: figure(finish(Teams("hard", bot="investor"), **{area: "premium"})[1]) for area in ("website", "inventory")
    }
    plain, expected = figure(finish(Teams("hard", bot="investor"))[1]), LOSS * 20 // 100
    yield f"start with ${content.starting_budget:,}"
    yield f"at {FULL}% for {content.weeks_to_win} weeks"
    yield f"a flood costs you ${LOSS:,}"
    yield f"each such risk for ${POLICY:,}"
    yield f"the expected ${expected:,}. You lose ${LOSS:,} or nothing"
    yield f"costs ${POLICY - expected:,} more than the risk does"
    yield f"the two break even at a chance of {POLICY / LOSS:.0%}"
    for area in content.areas:
        for tier in TIERS:
            vendor = area.vendor(tier)
            yield f"| {tier.title()} | ${vendor.cost:,} | +{vendor.efficiency} | {vendor.cards} |"
    cheap, dear = content.it.budget, content.it.premium
    yield f"costs ${dear.cost - cheap.cost:,} more than a budget one"
    yield f"{dear.efficiency - cheap.efficiency} more points of efficiency, and {cheap.cards - dear.cards} fewer cards"
    yield f"only {cheap.cards - dear.cards} × ${cost:,.0f}"
    yield f"*brought* {cheap.cards - dear.cards} × {points}"
    assert wins["thrifty", "budget"] < wins["thrifty", "standard"] < wins["thrifty", "premium"]
    assert wins["investor", "budget"] > wins["investor", "standard"] > wins["investor", "premium"]
    yield f"only about {wins['thrifty', 'premium']:.0f}% of its games"
    yield f"about {wins['investor', 'budget']:.0f}% of games with budget vendors"
    yield f"only about {round(wins['investor', 'premium'], -1):.0f}% with premium"
    yield f"from about {plain:.0f}% to about {hard['website']:.0f}%"
    assert hard["inventory"] < plain
    yield {
        "fair-price": expected,
        "going-broke": round(share(floods.count(0) >= 2 for floods in product(range(5), repeat=5))),
        "expected-loss": 0.1 * 8000 + 0.3 * 1000,
        "worth-paying": (25 - 10) * 40_000 / 100,
    }


def lesson_8(**_):
    def ahead(games):
        wins = [[comb(games, n) * p**n * (1 - p) ** (games - n) for n in range(games + 1)] for p in (0.6, 0.5)]
        return sum(wins[0][ours] * wins[1][theirs] for ours in range(games + 1) for theirs in range(ours))

    assert ahead(80) < 0.9 < ahead(100)
    yield from ("at least 90% of the time", "about 100 games each to be 90% sure")
    yield f'"60% ± 3" means that the true rate is very probably between {60 - 3}% and {60 + 3}%'
    sound, sloppy = ([judged_game(bot, seed) for seed in range(1, 21)] for bot in ("analyst", "investor"))
    assert not all(game.result for game in sound)
    assert any(game.result and game.judgement < -0.01 for game in sloppy)
    (score,) = {round(game.judgement, 9) for game in sound}
    yield f"as it would scores {score:g}"
    yield "has become 100% or 0%"
    race = BotRace()
    yield f"efficiency is worth ${race.now['point']} to it"
    assert 15 * race.now["point"] < 10_000 < 15 * 1000
    yield from ("15 points for $10,000", "Value a point at $1,000")
    first = figure(finish(race)[1])
    investor, analyst = (figure(result[0]) for result in race.rivals.values())
    tuned = figure(
        finish(race, point=3000, week=2500, on_schedule=20_000, reserve=0, inventory="budget", website="premium")[1]
    )
    assert first < investor < 65 < tuned < analyst
    yield "65% is very good"
    yield from ("choices −40, cards +60", "choices 0, cards −80")
    yield f"With 100 games, a win rate has a margin of about {196 * (0.25 / 100) ** 0.5:.0f} points"
    yield {
        "ten-games": round(100 * ahead(10)),
        "analyst-loses": round(100 - analyst, -1),
        "find-luck": 100 - (80 - 30),
        "more-games": next(n for n in range(100, 999) if (0.25 / n) ** 0.5 <= (0.25 / 100) ** 0.5 / 2),
    }


def lesson_9(**_):
    def totals(hours):
        return {gap: odds.JOB_DAYS + sum(odds.checks_and_rework(gap, 10, hours)) for gap in (1, 2, 3, 4, 6, 8, 12, 24)}

    slow, quick = totals(8), totals(1)
    best, sooner = min(slow, key=slow.get), min(quick, key=quick.get)
    yield f"is {odds.JOB_DAYS} days of painting. Each day there is a 10% chance"
    yield f"every {best} days takes about {slow[best]:.0f} days in all"
    yield f"at the end takes about {slow[24]:.0f}, and every day about {slow[1]:.0f}"
    valley = [gap for gap in slow if slow[gap] < slow[best] + 1]
    yield f"from every {valley[0]} days to every {valley[-1]} is within a day"
    yield f"falls to {sooner} days, and the mural takes about {quick[sooner]:.0f}"
    yield f"save about {slow[best] - quick[sooner]:.0f} more days"
    yield f"Checking every {best} days"
    yield {"how-often": f"Checking every {best} days"}
