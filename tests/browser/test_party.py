"""The party game under `pmgames serve`."""

import re

from playwright.sync_api import expect

from tests.browser.harness import PHONE, fits_its_screen, press, settled


def choose(page, **fields):
    for name, value in fields.items():
        page.select_option(f"[name={name}]", value)
        settled(page)


def test_a_keyboard_plays_a_game_to_its_debrief_on_a_phone(visit):
    page = visit("party", PHONE)
    choose(page, players="3")
    press(page, "Start the game")
    page.get_by_label("Always skip").check()
    for _ in range(400):
        settled(page)
        assert fits_its_screen(page)
        page.wait_for_selector("[data-focus]:not([aria-disabled]), .nd-final")
        if page.locator(".nd-final").count():
            break
        page.locator("[data-focus]").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("reaches Success!")
    for heading in ("The way through Plan-Do-Check-Act", "Talk it over", "The winning answers", "Terms you met"):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    term = page.locator(".nd-glossary details").first
    expect(term.locator("p")).to_be_hidden()
    term.locator("summary").click()
    expect(term.locator("p")).to_be_visible()


def test_a_spreadsheets_cards_are_passed_around_under_a_cover(visit, tmp_path):
    answers = "".join(f"answers,<b>card {number}</b>,\n" for number in range(60))
    file = tmp_path / "ours.csv"
    file.write_text(f"deck,text,draw\nqueries,$1 ____ then $2 ____.,3\n{answers}", encoding="utf-8")
    page = visit("party")
    page.get_by_text("Use your own cards").click()
    page.get_by_label("Load your file").set_input_files(file)
    expect(page.locator("[name=scenario]")).to_have_value("own")
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("4 players need 65 Answer cards")

    choose(page, players="3", bot_1="", bot_2="")
    press(page, "Start the game")
    press(page, "I am Acorn")
    press(page, "Cactus")
    expect(page.locator(".nd-hand")).to_have_count(0)  # covered again, though the same player is next
    press(page, "I am Acorn")
    seen, answers = set(), []
    for next_player in ("Biscuit", "Cactus"):
        hand = page.locator(".nd-hand button")
        expect(hand).to_have_count(13)
        cards = [text.strip() for text in hand.all_inner_texts()]
        assert not seen & set(cards)
        seen |= set(cards)
        press(page, cards[5])
        press(page, cards[2])
        answers.append(f"$1 {cards[5]} then $2 {cards[2]}.")
        expect(page.locator(".nd-query .nd-sentence")).to_have_text(answers[-1])
        press(page, "Send answer")
        press(page, cards[0])
        press(page, "Discard it")
        expect(page.get_by_role("status")).to_contain_text(f"Pass the device to {next_player}")
        on_show = set(re.findall(r"<b>card \d+</b>", page.locator(".pm-page").text_content()))
        assert len(on_show) == (4 if next_player == "Cactus" else 0)
        press(page, f"I am {next_player}")
    press(page, answers[1])
    press(page, "This one wins")
    expect(page.locator(".nd-won")).to_contain_text("Biscuit won turn 1")
