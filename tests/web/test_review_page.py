import base64
import io
import json
import re
import zipfile
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import icmkit
from dealer import play, scripted
from examples import ROOT
from icmkit.pages.links import solver_link
from icmkit.reports.decisions import hand_name
from screens import check_fits, fresh
from scribe import pokerstars
from steps import FIVE, games

NIGHT = ROOT / "examples/sit-and-go"
HANDS, SUMMARY = ((NIGHT / name).read_text() for name in ("hands.txt", "summary.txt"))
CASH = re.sub(r"Tournament #7001,.*?\(\d+/\d+\)", "Hold'em No Limit ($1/$2 USD)", HANDS)


def other(id, hands=HANDS):
    """The same hands in another tournament."""
    return re.sub(r"#7001(\d\d)", r"#8001\1", hands).replace("7001", id)


def drop(page, **files):
    page.locator("#pick-files").set_input_files(
        [
            {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )
    expect(page.locator("#forget")).to_be_visible()


def entry(page, id):
    return page.locator(".tournament", has=page.locator("summary", has_text=id))


def view(client, name, request):
    return json.loads(client.post(f"/page/{name}", json=request).text.splitlines()[-1])


@pytest.fixture(scope="module")
def reviewed():
    return icmkit.review(NIGHT, workers=1)


def test_each_unread_file_is_named_once_and_the_rest_is_reviewed(phone):
    page = phone("/review")
    drop(page, cash=CASH)
    expect(fresh(page)).to_contain_text("Nothing to review")
    expect(page.locator(".unread li")).to_have_text(["cash.txt line 1 and 19 more: a cash game."])
    notes = {f"note{number}": "Buy milk" for number in range(25)}
    drop(page, video="x" * 16_000_000, hands=HANDS, summary=SUMMARY, **notes, **{"<b>z": "?"})
    expect(fresh(page)).to_contain_text("700116")
    expect(page.locator("#too-large li")).to_have_text(["video.txt (16 MB)"])
    expect(page.locator(".unread li")).to_have_count(27)
    expect(page.locator(".unread li").last).to_contain_text("<b>z.txt")
    assert page.locator("#results").text_content().count("cash.txt") == 1
    check_fits(page)


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_a_file_past_the_limit_is_named_and_stops_nothing_else_in_its_zip(client):
    inner = zipped(a=bytes(200_000_001), hands=HANDS, summary=SUMMARY)
    data = zipped(inner=inner, cash=CASH)
    big = {"name": "big.zip", "base64": base64.b64encode(data).decode()}
    named = r"big\.zip/inner/a</b> past the limit of 200 MB"
    reply = view(client, "review", {"text": [big, other("7002")], "max_big_blinds": 1})
    assert reply["totals"]["Hands"] == "40"
    assert re.search(named, reply["html"])
    assert "big.zip/cash" in reply["html"]
    html = view(client, "results", {"text": [big]})["html"]
    assert re.search(named, html) and "big.zip/inner/a=skip" in html
    assert client.post("/page/results.csv", json={"text": [big]}).status_code == 200


def test_a_file_too_large_to_send_is_not_taken_for_no_file(phone):
    page = phone("/review")
    drop(page, video="x" * 16_000_000)
    expect(page.locator("#status")).to_contain_text("Every file was left out")


def test_each_tournament_has_its_own_fields(phone):
    page = phone("/review#v=1&review.max_big_blinds=2")
    drop(page, one=HANDS, two=other("Night"))
    first, second = entry(page, "#7001"), entry(page, "#Night")
    expect(first.locator("summary").first).to_contain_text(re.compile(r"PokerStars · .*20 hands"))
    expect(second).to_contain_text(re.compile(r"6 entrants · pays \$"))
    second.evaluate("box => box.open = true")  # it opens itself only to ask for a fact
    second.get_by_label("Prizes").fill("lots")
    expect(second.locator(".error")).to_be_visible()
    second.get_by_label("Prizes").fill("$65, $35")
    expect(second).to_contain_text("Prizes as given: 65 / 35")
    expect(second.get_by_label("Prizes")).to_be_focused()
    second.get_by_role("button", name="Its table is the whole field").tap()
    expect(second).to_contain_text("The prizes and the field are known")
    expect(first).not_to_contain_text("as given")
    check_fits(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").tap()
    assert re.search(r"Night.*USD", download.value.path().read_text(encoding="utf-8-sig"))

    # Anonymised files share an id, and only the buy-in tells them apart.
    drop(
        page,
        three=other("Night", re.sub(r"(Tournament #7001, )\$\d+", r"\1$77", HANDS)).replace(
            "#8001", "#9001"
        ),
    )
    expect(second).to_contain_text("No id tells these 2 tournaments apart")
    expect(second.get_by_label("Prizes")).to_have_value("")
    expect(second).not_to_contain_text("as given")


def test_a_tournament_without_an_id_takes_prizes_that_no_other_gets(client):
    nameless = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [50, 100, 0]
min_bet = 100
starting_stacks = [900, 800, 700]
actions = ["d dh p1 7c2d", "d dh p2 8c3d", "d dh p3 9c4d", "p3 f", "p1 f"]
"""
    upload = {"name": "a.phh", "base64": base64.b64encode(nameless.encode()).decode()}
    request = {"text": [upload, HANDS], "max_big_blinds": 1}
    listed = view(client, "review", request)["tournaments"]
    key = re.search(r'data-entry="(\w+)"[^>]*>\s*<summary data-found>\s*<span>No id', listed)[1]
    listed = view(client, "review", request | {f"prizes_{key}": "9, 1"})["tournaments"]
    assert listed.count("Prizes as given: 9 / 1") == 1


def test_prizes_for_all_wait_for_a_word_before_they_reach_other_files(phone):
    page = phone("/review#v=1&review.prizes=65,35&review.single_table=true&review.max_big_blinds=2")
    drop(page, hands=HANDS)
    expect(page.locator("#held-back")).to_be_visible()
    expect(entry(page, "#7001")).to_contain_text("Prizes estimated")
    check_fits(page)
    page.get_by_role("button", name="Use them here").tap()
    expect(entry(page, "#7001")).to_contain_text("Prizes as given: 65 / 35")
    drop(page, later=other("7002"))
    expect(entry(page, "#7002")).to_contain_text("Prizes estimated")
    expect(page.locator("#held-back")).to_contain_text("not to the tournament added since")
    expect(entry(page, "#7001")).to_contain_text("Prizes as given: 65 / 35")
    page.locator("#prizes").fill("70, 30")
    expect(entry(page, "#7001")).to_contain_text("Prizes as given: 70 / 30")
    expect(entry(page, "#7002")).to_contain_text("Prizes estimated")
    page.get_by_role("button", name="Use them for all").tap()
    expect(entry(page, "#7002")).to_contain_text("Prizes as given: 70 / 30")
    drop(page, last=other("7003").replace("#8001", "#9001"))
    page.get_by_role("button", name="Clear them").tap()
    expect(page.locator("#prizes")).to_have_value("")
    expect(page.locator("#held-back")).to_be_hidden()


def test_a_hand_opens_in_the_solver_and_back_finds_the_review(phone, reviewed):
    worst = reviewed.decisions[0]
    page = phone(FIVE)
    page.get_by_label("Name 1").fill("Zed")
    page.get_by_role("link", name="Review").tap()
    page.wait_for_url(re.compile("/review"))
    page.wait_for_load_state()
    drop(page, hands=HANDS, summary=SUMMARY)
    shown = fresh(page).inner_text()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name="BB v BTN, SB").first.tap()

    played = page.locator("#played")
    expect(played).to_contain_text(re.compile(rf"Q♣9♣.* called\.BB, 1 Mar .*{worst.hand_id}", re.S))
    expect(played).to_be_in_viewport()
    cell = fresh(page).locator(".gains > [aria-current]")
    expect(cell).to_have_attribute("title", re.compile(rf"^Q9s: -\${worst.loss:.2f} against"))
    check_fits(page)
    page.get_by_label("Chips 1").fill("3,333")
    page.get_by_label("Seat", exact=True).select_option("1")
    expect(played).to_contain_text("another decision")
    expect(cell).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Chips 1")).to_have_value("3,333")
    page.get_by_role("button", name="Clear table").tap()

    page.go_back()
    expect(page.locator("#chosen")).to_have_text("hands.txt, summary.txt")
    assert fresh(page).inner_text() == shown
    page.get_by_role("link", name="BB v BTN, SB").first.tap()
    expect(played).to_contain_text(worst.hand_id)  # the link moves down as this is drawn
    page.get_by_role("link", name="Back to the review").tap()
    expect(page.locator("#chosen")).to_have_text("hands.txt, summary.txt")
    assert fresh(page).inner_text() == shown
    assert not [url for url in asked if url.endswith("/page/review")]

    page.get_by_role("link", name="BB v BTN, SB").first.tap()
    expect(played).to_be_visible()
    page.get_by_role("link", name="Deal").tap()
    expect(fresh(page)).to_contain_text("Zed")
    assert games(page) == ["Zed, Bo, Cy and 2 more"]

    page.get_by_role("link", name="Review").tap()
    page.get_by_role("button", name="Remove the files").tap()
    expect(page.locator("#status")).to_contain_text("Add your files")
    page.wait_for_timeout(300)
    page.reload()
    expect(page.locator("#status")).to_contain_text("Add your files")


def test_a_link_keeps_the_share_of_a_progressive_bounty(phone, reviewed):
    worst = reviewed.decisions[0]
    link = solver_link(replace(worst, table=worst.table.replace(bounties=5, progressive=0.7)))
    assert parse_qs(urlsplit(link).fragment)["progressive"] == ["70%"]
    page = phone(link)
    expect(page.get_by_label("Kind")).to_have_value("70%")
    expect(fresh(page)).to_contain_text("70")


def test_a_link_gives_the_blinds_under_the_keys_that_every_page_reads(reviewed):
    table = icmkit.Table([2000, 2500, 1800], blinds=(50, 100), ante=10)
    link = solver_link(replace(reviewed.decisions[0], table=table, seat=2, facing=(0,)))
    fields = parse_qs(urlsplit(link).fragment)
    assert (fields["blinds"], fields["ante"]) == (["50/100"], ["10"])
    assert not [key for key in fields if key.endswith((".blinds", ".ante", ".bb_ante"))]


def test_a_raise_opens_on_its_line_with_its_sizes(client, reviewed):
    table = icmkit.Table([2000, 2500, 1800], blinds=(50, 100))
    decision = replace(
        reviewed.decisions[0], table=table, prizes=(), played="raise", line="R2.2 F", step="R5.5"
    )
    link = solver_link(decision)
    fields = {key: values[0] for key, values in parse_qs(urlsplit(link).fragment).items()}
    assert (urlsplit(link).path, fields["preflop.chip_ev"]) == ("../preflop", "true")
    played = {key[7:]: value for key, value in fields.items() if key.startswith("played.")}
    request = {"stacks": table.stacks, "names": table.names, "blinds": "50/100", "chip_ev": True}
    request |= {"line": fields["preflop.line"], "played": played, "tolerance": 0.01}
    reply = view(client, "preflop", request)
    assert reply["line"] == "R2.2 F"
    assert "raised to 5.5 big blinds" in reply["played"]
    assert "Raise to 5.5" in reply["html"]
    assert reply["html"].count("aria-current") == 1
    assert "Raise to 5.5" in client.post("/page/preflop.csv", json=request).text
    # With stacks that the line does not fit, there is still an answer.
    reply = view(client, "preflop", request | {"stacks": [200, 200, 200]})
    assert "another decision" in reply["played"]


def test_the_drill_asks_each_mistake_and_gives_its_cost(phone, reviewed):
    mistakes = [one for one in reviewed.decisions if one.mistake]
    page = phone("/review")
    drop(page, hands=HANDS, summary=SUMMARY)
    page.get_by_role("button", name=f"Drill your {len(mistakes)} mistakes").tap()
    drill = page.locator("#drill")
    expect(drill).to_contain_text(f"Question 1 of {len(mistakes)}")
    expect(drill.locator(".seats tbody .text")).to_have_text(["all in", "all in", ""])
    expect(drill.locator(".solution")).to_be_hidden()
    expect(page.locator("#results")).to_be_hidden()
    drill.get_by_role("button", name="Call").tap()
    expect(drill.locator("[data-outcome]:visible")).to_have_text(
        f"That costs ${mistakes[0].loss:.2f}."
    )
    check_fits(page)
    drill.get_by_role("link", name="Open it in the solver").tap()
    expect(page.locator("#played")).to_contain_text(mistakes[0].hand_id)
    page.go_back()
    expect(drill.locator(".solution")).to_be_visible()
    for mistake in mistakes[1:]:
        drill.get_by_role("button", name="Next").tap()
        drill.locator("[data-right]").tap()
        expect(drill.locator(".solution")).to_contain_text(hand_name(mistake))
    drill.get_by_role("button", name="Next").tap()
    expect(drill).to_contain_text(f"{len(mistakes) - 1} of {len(mistakes)} right")
    drill.get_by_role("button", name="Ask the missed ones again").tap()
    expect(drill).to_contain_text("Question 1 of 1")
    drill.get_by_role("button", name="End the drill").tap()
    expect(page.locator("#results")).to_be_visible()


def test_one_tap_drills_a_leak_with_new_hands_too(phone, reviewed):
    leak = reviewed.pattern
    page = phone("/review")
    drop(page, hands=HANDS, summary=SUMMARY)
    offer, drill = page.locator(".leak").first, page.locator("#drill")
    expect(offer).to_contain_text(leak.sentence)
    check_fits(page)
    offer.get_by_role("button").tap()
    expect(drill).to_contain_text(f"Question 1 of {leak.mistakes + 6}")
    drill.locator("[data-right]").tap()
    expect(drill.locator(".solution")).to_contain_text("(SB, 1 Mar 20:15) you folded")
    drill.get_by_role("button", name="Next").tap()
    drill.locator("[data-play]:not([data-right])").tap()
    expect(drill.locator(".solution")).to_contain_text("not the solver's play")
    expect(drill.locator(".solution")).to_contain_text("new cards")
    check_fits(page)
    drill.get_by_role("link", name="Open it in the solver").tap()
    page.wait_for_url(re.compile("/pushfold"))
    fresh(page)
    expect(page.locator("#played")).to_be_hidden()


def deep_hand(number, players=3):
    """The hero is first to act with 30 big blinds, and folds aces."""
    names = ["Hero", *(f"P{seat}" for seat in range(2, players + 1))]
    lines = [
        f"PokerStars Hand #{number}: Tournament #9, $1+$0 USD Hold'em No Limit - Level I (50/100)"
        " - 2026/03/01 20:15:00 ET",
        f"Table '9 1' 9-max Seat #{players - 2} is the button",
        *(f"Seat {at}: {name} ({3000 + number} in chips)" for at, name in enumerate(names, 1)),
        f"{names[-2]}: posts small blind 50",
        f"{names[-1]}: posts big blind 100",
        "*** HOLE CARDS ***",
        "Dealt to Hero [As Ah]",
        *(f"{name}: folds" for name in names[:-1]),
        f"Uncalled bet (50) returned to {names[-1]}",
        f"{names[-1]} collected 100 from pot",
        "*** SUMMARY ***",
        "Total pot 100 | Rake 0",
    ]
    return "\n".join(lines) + "\n\n"


def test_raises_are_one_tap_away_and_can_be_cancelled(phone):
    page = phone("/review")
    drop(page, hands=deep_hand(1))
    page.get_by_role("button", name="Review 1 more, with raises").tap()
    page.get_by_role("button", name="Drill your 1 mistake").tap(timeout=180_000)
    page.get_by_role("button", name="Fold", exact=True).tap()
    expect(page.locator("[data-outcome]:visible")).to_contain_text("big blinds")
    page.get_by_role("link", name="Open it in the solver").tap()
    page.wait_for_url(re.compile("/preflop"))
    expect(page.locator("#played")).to_contain_text("Hero folded", timeout=120_000)
    expect(fresh(page).locator("[aria-current] b")).to_have_text("AA")
    expect(page.get_by_label("Play for")).to_have_value("true")

    page = phone("/review")
    drop(page, hands="".join(deep_hand(number, 9) for number in range(1, 201)))
    shown = fresh(page).inner_text()
    page.get_by_role("button", name="Review 200 more, with raises").tap()
    page.get_by_role("button", name="Cancel").tap()
    assert fresh(page).inner_text() == shown
    expect(page.locator("#raises")).not_to_be_checked()

    # After an edit, there is no review without raises to bring back.
    page.get_by_role("button", name="Review 200 more, with raises").tap()
    page.get_by_text("For every tournament").tap()
    page.locator("#prizes").fill("65, 35")
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator("#raises")).not_to_be_checked()
    expect(fresh(page)).to_contain_text("Review 200 more, with raises")


def test_a_first_review_that_is_cancelled_can_be_tried_again(phone):
    page = phone("/review#v=1&review.max_big_blinds=2")

    def slow(route):
        hands = "".join(deep_hand(number, 9) for number in range(1, 201))
        route.continue_(post_data={"text": [hands], "raises": True})

    page.route("**/page/review", slow, times=1)
    drop(page, hands=HANDS)
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator("#status span")).to_have_text("Cancelled.")
    page.get_by_role("button", name="Try again").tap()
    fresh(page)
    expect(page.locator('[data-total="Hands"]')).to_have_text("20")


@pytest.mark.parametrize("name", ["review", "results"])
def test_the_hero_goes_with_the_files(phone, name):
    page = phone(f"/{name}#v=1&{name}.hero=Zed")
    drop(page, summary=SUMMARY)
    page.get_by_role("button", name="Remove the files").tap()
    expect(page.locator('[name="hero"]')).to_have_value("")
    assert "Zed" not in page.url + page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_edited_table_is_no_longer_the_hands(phone, reviewed):
    page = phone(solver_link(reviewed.decisions[0]))
    fresh(page)
    edited, chips = page.get_by_text("no longer that hand's"), page.get_by_label("Chips 1")
    expect(edited).to_be_hidden()
    real = chips.input_value()
    chips.fill("3,333")
    expect(edited).to_be_visible()
    page.reload()
    expect(edited).to_be_visible()
    chips.fill(real)
    expect(edited).to_be_hidden()


def test_an_all_in_after_the_flop_opens_on_the_call_page(phone):
    plays = scripted(500, "fold", "call", "call", "call", "call", "push", "fold")
    cards = "2c 2d 3c 3d 7d 7c Kd 7h 2s 9c"
    dealt = play([3000, 5000, 4000], plays, blinds=(100, 200), cards=cards, hero=2)
    hands = icmkit.read_hands(pokerstars(dealt))
    (decision,) = icmkit.review(hands, prizes=[50, 30, 20], single_table=True).decisions
    page = phone(solver_link(decision))
    fresh(page)
    expect(page.locator("#played")).to_contain_text("calling beats folding")
    said = page.locator("#answer").inner_text()
    call, fold = re.search(r"calling is worth ([\d.]+) and folding (\d+\.\d+)", said).groups()
    assert float(call) - float(fold) == pytest.approx(decision.loss, abs=0.011)
