"""Real pack, by touch on a phone: entering cards, correcting them, and losing none."""

import pytest

import cardcapture
from cardcapture.formats import read_games
from cardcapture.game import Discard

browsing = pytest.importorskip("browsing", reason="Playwright is not installed")
after, as_seen, expect = browsing.after, browsing.as_seen, browsing.expect

START = cardcapture.deal(1).view()
OPENING = (*START.buried, *reversed(START.row))
CAPTURE_5C = {"action": "capture", "target": "5C", "cards": ["2C", "3C"]}


def set_up(tab, *cards):
    tab.open("#mirror").turn_up(*(cards or ("5C", "6D", "7H", "8S")))


def test_rounds_are_mirrored_saved_and_loaded(phone, win, tmp_path):
    set_up(phone, *OPENING)
    rounds = as_seen(win[:5])
    for count, round_ in enumerate(rounds, start=1):
        phone.play(round_)
        phone.assert_shows(after(win[:count]))
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375

    path = phone.save(tmp_path / "table.txt")
    (record,) = read_games(path)
    assert (record.start.seed, record.current().view()) == (None, after(win[:5]).view())
    phone.open("#play?seed=2").load(path)
    phone.says(phone.prompt, "Round 6.")
    phone.assert_shows(after(win[:5]))


def test_a_wrong_card_is_corrected_in_place_and_the_later_rounds_are_kept(phone, win):
    rounds = as_seen(win[:4])
    taken = {round_["target"] for round_ in rounds}
    early = next(index for index, round_ in enumerate(rounds) if round_["dealt"] not in taken)
    right, opener = rounds[early]["dealt"], next(card for card in OPENING if card not in taken)
    wrong, wrong_opener = [card for card in after(win[:4]).view().enemy if card.is_face == opener.is_face][:2]
    set_up(phone, *(wrong_opener if card == opener else card for card in OPENING))
    for index, round_ in enumerate(rounds):
        phone.play(round_ | {"dealt": wrong} if index == early else round_)
    mistaken = phone.link

    for name, card in ((f"{early + 1} dealt {wrong}", right), (f"0 dealt {wrong_opener}", opener)):
        phone.tap(f"#log [data-name='{name}']")
        phone.turn_up(card)
        phone.press("Correct")
    phone.assert_shows(after(win[:4]))

    phone.press("Undo")
    phone.press("Undo")
    assert phone.link == mistaken
    phone.reload().press("Redo")
    phone.press("Redo")
    phone.assert_shows(after(win[:4]))


def test_a_correction_carries_into_later_moves_and_any_that_it_breaks_can_be_mended(phone):
    set_up(phone)
    phone.play(CAPTURE_5C | {"discard": [], "tapped": ["2C", "3C", "4H", "X1"], "dealt": "9C"})
    bury = {"action": "sacrifice", "target": "9C", "cards": ["2D", "3S"]}
    phone.play(bury | {"discard": [], "tapped": ["2D", "3S"], "dealt": "9S"})
    phone.play({"discard": [], "tapped": ["2H", "2S"], "action": "capture", "target": "7H", "cards": ["4H", "X1"]})
    phone.turn_up("KD")
    for words in ("drew2♦3♠", "sacrifice 2♦ 3♠ to bury 9♣", "dealt9♠", "discard nothing"):
        expect(phone.log.locator("[data-round='2']")).to_contain_text(words)

    phone.tap("#log [data-name='1 dealt 9C']")
    phone.turn_up("9S")
    phone.press("Correct")
    expect(phone.log).to_contain_text("sacrifice 9♠ with")
    phone.says(phone.notice, "Round 2 no longer fits: 9♠ cannot be dealt here")
    phone.turn_up("TC")
    phone.press("Mend")
    phone.says(phone.prompt, "Round 4.")
    assert phone.cards(".row .card") == ("KD", "TC", "8S", "6D")

    phone.tap("#log [data-name='1 drawn 3C']")
    phone.turn_up("4D")
    phone.press("Correct")
    phone.says(phone.notice, "Round 1 no longer fits: 4♦ cannot capture 5♣")
    phone.assert_in_view(".row", ".hand", "#controls", "#notice > span")
    phone.press("Undo")

    # One more card discarded means one more drawn, and the two entered are kept.
    phone.tap("#log [data-name='3 discard']")
    phone.draw(["X1"])
    assert phone.cards("#picker [aria-pressed=true]") == ("2H", "2S")
    phone.turn_up("X2")
    phone.press("Mend")
    phone.says(phone.prompt, "Round 4.")
    expect(phone.log).to_contain_text("4♥ + joker = 8 takes 7♥")


def test_a_dimmed_card_says_where_it_was_entered_and_leads_to_its_correction(phone):
    set_up(phone)
    phone.play(CAPTURE_5C | {"discard": [], "tapped": ["2C", "3C", "4H", "X1"], "dealt": "9C"})
    phone.draw()
    phone.press("My card is not here")
    phone.turn_up("4H")
    phone.says(phone.notice, "4♥ is in your hand: you entered it as drawn in round 1")
    phone.turn_up("2D", "3S")
    phone.act({"action": "sacrifice", "target": "9C", "cards": ["2D", "3S"]})
    phone.turn_up("6D")
    phone.says(phone.notice, "6♦ is in the row: you entered it in the set-up")
    phone.turn_up("9C")
    phone.says(phone.notice, "You entered 9♣ as dealt in round 1")
    phone.press("Correct that")
    phone.turn_up("9S")
    phone.press("Correct")
    phone.turn_up("9C")
    assert phone.cards(".row .card") == ("9C", "8S", "7H", "6D")
    expect(phone.log).to_contain_text("to bury 9♠")


def test_undo_in_the_middle_of_a_draw_takes_back_one_tap_and_redo_restores_it(phone):
    set_up(phone)
    phone.draw((), ["2C", "3C"])
    for label, taps in (("Undo", ("2C",)), ("Undo", ()), ("Undo", None), ("Redo", ()), ("Redo", ("2C",))):
        phone.press(label)
        phone.says(phone.prompt, "Draw your hand" if taps is None else "Which 4 cards")
        assert phone.cards("#picker [aria-pressed=true]") == (taps or ())
    phone.press("Redo")
    assert phone.cards("#picker [aria-pressed=true]") == ("2C", "3C")


def test_undo_after_a_draws_last_card_takes_back_only_that_card(phone):
    set_up(phone)
    phone.draw((), ["4H", "2C", "X1", "3C"])
    phone.press("Undo")
    assert phone.cards("#picker [aria-pressed=true]") == ("2C", "4H", "X1")
    phone.press("Redo")
    assert phone.cards(".hand .card") == ("2C", "3C", "4H", "X1")


def test_a_half_entered_draw_outlasts_a_correction_and_its_mending(phone):
    set_up(phone)
    phone.play(CAPTURE_5C | {"discard": [], "tapped": ["2C", "3C", "4H", "X1"], "dealt": "9C"})
    phone.draw(["4H"], ["2D", "3S"])
    phone.tap("#log [data-name='1 dealt 9C']")
    phone.turn_up("9S")
    phone.press("Correct")
    assert phone.cards("#picker [aria-pressed=true]") == ("2D", "3S")

    phone.tap("#log [data-name='1 drawn 3C']")
    phone.turn_up("3S")
    phone.press("Correct")
    phone.says(phone.notice, "Round 1 no longer fits")
    phone.act({"action": "retreat", "target": "5C", "cards": ["3S"]})
    assert phone.cards("#picker [aria-pressed=true]") == ("2D",)


def test_a_face_that_was_buried_at_set_up_can_be_added_or_taken_out(phone):
    set_up(phone, "5C", "KH", "6D", "JS", "7H", "8S")
    phone.play(CAPTURE_5C | {"discard": [], "tapped": ["2C", "3C", "4H", "X1"], "dealt": "9C"})
    phone.press("Correct the buried faces")
    phone.turn_up("KH", "AD", "QC")
    phone.press("Correct")
    phone.says(phone.prompt, "Round 2.")
    assert phone.cards(".row .card") == ("9C", "8S", "7H", "6D")
    phone.tap(".pile.enemy")
    buried = phone.page.locator("#sheet h3 + .suit-line .small-card")
    assert [card.get_attribute("aria-label") for card in buried.all()] == [
        "jack of spades",
        "ace of diamonds",
        "queen of clubs",
    ]


def test_a_second_tap_enters_no_card(phone):
    phone.has_real_input = True
    phone.open("#mirror")
    for card in ("5C", "6D", "7H"):
        phone.tap_at(*phone.turn_up(card))
    assert phone.cards("#picker .dimmed") == ("5C", "6D", "7H")
    phone.turn_up("8S")
    phone.tap_at(phone.press("Draw"))
    assert phone.cards("#picker [aria-pressed=true]") == ()
    phone.turn_up("2C", "3C", "4H", "X1")
    phone.tap_at(phone.act(CAPTURE_5C))
    phone.key("Enter")
    phone.says(phone.prompt, "Which enemy was dealt")
    sizes = phone.page.locator("#picker .small-card").evaluate_all("all => all.map(each => each.getClientRects()[0])")
    assert min(size["width"] for size in sizes) >= 44
    assert min(size["height"] for size in sizes) >= 40

    # The jack of hearts lies where the hand will be.
    phone.hurry()
    spot = phone.turn_up("JH")[0]
    assert phone.page.evaluate("([x, y]) => Boolean(document.elementFromPoint(x, y).closest('.hand .card'))", spot)
    phone.tap_at(spot)
    assert phone.cards(".picked") == ()


def test_nothing_entered_is_lost_to_a_reload_or_in_a_new_tab(phone):
    phone.open("#mirror").tap("#caption")
    phone.choose_rule("jokers", "0")
    phone.says(phone.caption, "jokers=0")
    phone.press("Close")
    phone.turn_up("5C", "6D")
    phone.reload().turn_up("7H", "8S")
    phone.draw((), ["2C", "3C"])
    assert len(phone.reload().cards("#picker .small-card")) == 12
    phone.turn_up("4H", "4S")
    phone.pick("2C", "3C", "5C")
    assert set(phone.reload().cards(".picked")) == {"2C", "3C", "5C"}

    phone.press("Capture")
    phone.says(phone.prompt, "Which enemy was dealt")

    assert phone.another(phone.link).cards("#picker .dimmed") == ("5C", "6D", "7H", "8S")
    fresh = phone.another()
    fresh.says(fresh.notice, "Kept for you: Your own cards, round 2")
    fresh.press("Resume")
    fresh.turn_up("9C")
    assert fresh.cards(".row .card") == ("9C", "8S", "7H", "6D")
    fresh.says(fresh.caption, "mars, jokers=0 rules")


def test_each_screen_and_each_browser_tab_keeps_its_own_game(phone):
    set_up(phone)
    real = phone.link
    phone.open("#play?seed=1").draw()
    phone.reload().press("Real pack")
    assert phone.link == real
    phone.press("Play")
    phone.assert_shows(cardcapture.deal(1).play(Discard()))

    phone.press("Real pack")
    other = phone.another(real)
    other.draw((), ["2C", "3C"])
    phone.draw((), ["4S"])
    assert other.reload().cards("#picker [aria-pressed=true]") == ("2C", "3C")
    assert phone.reload().cards("#picker [aria-pressed=true]") == ("4S",)

    phone.press("New game")
    phone.press("Resume")
    assert phone.cards("#picker [aria-pressed=true]") == ("4S",)


def test_your_games_are_told_apart_by_their_cards(phone):
    set_up(phone)
    phone.press("New game")
    phone.turn_up("9C", "6D", "7H", "8S")
    phone.press("Your games")
    phone.says(phone.page.locator("#sheet"), "Row 8♠ 7♥ 6♦ 9♣.*on the table now.*Row 8♠ 7♥ 6♦ 5♣")


def test_a_game_under_way_is_tapped_in_with_its_counts_checked(phone):
    piles = {"row": "7H 8H 7C TS", "hand": "2D 2H 3C 3S", "discard": "4D X1 8D 3D", "lost": "2C 6C", "buried": "KS"}
    phone.open("#mirror").press("Or start from a game under way")
    phone.turn_up("7H", "8H", "7C", "2C")
    phone.says(phone.notice, "The row needs 1 more card")
    phone.press("Start")
    phone.turn_up("TS", "9S")
    phone.says(phone.notice, "The row has 5 cards")
    phone.turn_up("9S")
    for pile, cards in (piles | {"draw": "5H"}).items():
        if pile != "row":
            phone.tap(f".tabs [data-name={pile}]")
            phone.turn_up(*cards.split())
    phone.says(phone.prompt, r"should hold 33 cards \(1 buried\), and your draw pile 7")
    phone.press("Start")
    draw = {"draw": "4C 3H 4H 2S 4S X2 5H"}
    phone.assert_shows(cardcapture.deal(piles | draw))

    phone.act({"action": "retreat", "target": "TS", "cards": ["2D"]})
    phone.turn_up("AC")
    phone.press("Correct the starting table")
    phone.tap(".tabs [data-name=hand]")
    phone.turn_up("2D", "4S")
    phone.press("Start")
    assert (phone.cards(".row .card"), phone.cards(".hand .card")) == (("AC", "7H", "8H", "7C"), ("3C", "2H", "3S"))
    expect(phone.log).to_contain_text("retreat: lose 4♠ and 10♠")


def test_a_card_replaced_in_the_builder_keeps_its_place_and_undo_comes_back_to_it(phone):
    phone.open("#mirror").press("Or start from a game under way")
    phone.turn_up("KC", "QD", "9H", "5S", "QD")
    phone.says(phone.page.locator(".task"), "K♣ __ 9♥ 5♠: the next card fills the gap")
    phone.turn_up("QH", "6C", "9H")  # the second time, the right card comes before the wrong one goes
    phone.tap(".tabs [data-name=buried]")
    phone.turn_up("AC", "AD", "AH", "AD", "AS")
    phone.tap(".tabs [data-name=hand]")
    phone.turn_up("2C")
    phone.tap(".tabs [data-name=row]")
    expect(phone.page.locator("#picker .dimmed:has(small)")).to_have_css("opacity", "1")  # or its tag cannot be read
    phone.press("Start")
    table = {"row": "KC QH 6C 5S", "buried": "AC AS AH", "hand": "2C", "enemy_count": 36}
    phone.assert_shows(cardcapture.deal(table))
    link = phone.link
    assert "buried=Mzm&" in link  # the aces of clubs, spades and hearts

    phone.press("Undo")
    phone.reload()
    gold = "all => all.filter(each => getComputedStyle(each).backgroundColor === 'rgb(233, 196, 106)').length"
    assert phone.page.locator("#picker .small-card").evaluate_all(gold) == 4
    (counts,), (notice,) = phone.boxes("#prompt"), phone.boxes("#notice")
    assert counts["y"] + counts["height"] <= notice["y"] + 1
    phone.press("Back")
    phone.turn_up("7H")
    phone.press("Or start from a game under way")
    phone.press("Start")
    assert phone.link == link


def test_the_odds_get_a_plain_answer_that_the_sample_supports(phone):
    def brief(won, played):
        foresight = {"won": won, "lost": 0, "unknown": played - won, "low": 0, "high": 1}
        no_peek = {"won": won, "played": played, "low": 0.2, "high": 0.3}
        script = "async result => (await import('./static/js/views/verdict.js')).verdictAdvice(result).brief"
        return phone.page.evaluate(script, {"verdict": "chance", "foresight": foresight, "no_peek": no_peek})

    set_up(phone)
    for words, counts in {
        "Almost certainly": (400, 400),
        "About 1 in 4": (93, 400),
        "Very unlikely": (0, 400),
        "Too few games to tell": (0, 1),
        "Not known": (0, 0),
    }.items():
        assert brief(*counts).startswith(words)

    phone.open("#mirror?row=5C+6C+7C+8C&hand=2H+3H&lost=2D+3D+4D+5D+6D+7D+8D+9D+TD+X1+X2&enemy_count=30")
    phone.press(r"Can this still be won\?")
    phone.says(phone.notice, r"^This game cannot be won\. .*J♦ Q♦ K♦ A♦")


def test_a_browser_that_will_not_store_games_says_so_and_still_plays(phone):
    phone = browsing.Tab(phone.context, phone.address, phone.errors, touch=True)
    phone.page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    set_up(phone)
    phone.says(phone.notice, "will not store the game")
    assert phone.reload().cards(".row .card") == ("8S", "7H", "6D", "5C")


def test_games_that_were_played_outlast_any_number_that_were_watched(phone, lost):
    phone.open(browsing.link_to(lost))
    set_up(phone)
    phone.page.evaluate("""async () => {
      const { Game } = await import("./static/js/state/game.js");
      for (let seed = 0; seed < 60; seed++) Game.start("watch", { game: { seed }, line: [{ discard: [] }] });
    }""")
    assert phone.page.evaluate("localStorage.length") == 40
    phone.page.evaluate("sessionStorage.clear()")
    phone.open("#mirror").press("Resume")
    assert phone.cards(".row .card") == ("8S", "7H", "6D", "5C")
    phone.press("Your games")
    phone.says(phone.page.locator("#sheet"), "Seed 1, lost")
