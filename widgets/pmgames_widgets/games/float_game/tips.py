"""The rules, told one at a time as they come up."""

from collections.abc import Iterator

from pmgames.core.match import Sight
from pmgames.games.float_game.state import View


def tips(sight: Sight) -> Iterator[tuple[str, str]]:
    view: View = sight.view
    content = view.content
    stage = view.stage if sight.question else None
    if stage == "settle":
        yield (
            "settle",
            (
                "Each working day starts with an event. Days are your time to finish, and dollars are your score, "
                "so choose which you can spare."
            ),
        )
    if stage == "roll":
        yield (
            "days",
            (
                "Your activity must be done in all six zones before its days run out. Each turn uses up one day. "
                "The die says how many steps you get today."
            ),
        )
    if stage == "move":
        yield (
            "route",
            (
                "Step side to side or up and down, no further than the die shows. Every ready zone that you touch "
                "gets done. Tap zones, or take the suggested route."
            ),
        )
        if view.phase.crane:
            yield ("crane", "From the crane, one step reaches any zone. You can get back to it from zone 3 or 6.")
        if len(view.ready_zones(view.activity) | view.activity.done) < 6:
            yield (
                "ready",
                (
                    "A striped zone is not ready: lower sequences must be done there first. "
                    "You can walk through it, but it will not count."
                ),
            )
        if view.occupied_zones():
            yield "occupied", "You may pass through a zone with another token in it, but not stop there."
    if stage == "call":
        yield (
            "call",
            (
                f"Spare days are called float. With none left, you can ask the others to sell you some, at "
                f"${content.float_price} a day. Without a day, you lose the activity."
            ),
        )
    if stage == "sell":
        yield (
            "sell",
            (
                f"Selling pays ${content.float_price} a day and keeps the project moving, but you may need those days "
                "yourself. If nobody sells, the richest other company takes over."
            ),
        )
    yield (
        "goal",
        (
            "You all build one project, and the company with the most money at the end wins. "
            "In each zone, sequence I comes before II, and II before III."
        ),
    )
    happened = {event.kind for event in sight.events}
    if "takeover" in happened:
        yield (
            "takeover",
            (
                f"That was a takeover: an activity ran out of days and found no float. The richest other company "
                f"gets it, with three fresh days and ${content.takeover_fee}."
            ),
        )
    if "finished" in happened:
        yield ("bonus", f"Finishing early pays ${content.bonus_per_day} for each day still on the card afterwards.")
    if any(event.kind == "waited" and event.facts["seat"] == sight.seat for event in sight.events):
        yield "wait", "While no zone is ready for your activity, you wait. Waiting uses none of your days."
