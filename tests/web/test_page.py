import re

import openpyxl
import pytest
from playwright.sync_api import expect

from examples import ROOT
from screens import check_fits, fresh
from steps import FIVE


def paste(page, text, what):
    page.get_by_text("Paste or upload").tap()
    page.get_by_label("Chip counts or prizes").fill(text)
    page.get_by_role("button", name=f"Read as {what}").tap()
    expect(page.locator("#paste")).not_to_have_attribute("open", "")


def test_the_directors_whole_job(phone):
    page = phone()
    expect(fresh(page)).to_contain_text("Chip chop")
    paste(page, "1. <b>Al</b> – 5,000\n2. Bo – 3,000\n3. Cy – 1,500\n4. Di – 500", "chip counts")
    page.get_by_label("Currency").fill("GBP")
    paste(page, "1st £500\n2nd £300\n3rd £200", "prizes")
    page.get_by_label("Remove player 4").tap()
    page.get_by_label("Chips 3").fill("2k")
    expect(fresh(page)).to_contain_text("£383.93")
    expect(page.locator(".totals")).to_contain_text("10,000")
    expect(page.locator(".totals")).to_contain_text("£1,000.00")

    page.get_by_text("Terms:").tap()
    page.get_by_label("Leave for the winner", exact=True).fill("10")
    page.get_by_label("Leave for the winner: unit").select_option("%")
    page.get_by_label("Round to").fill("5")
    page.get_by_label("Chips in play").fill("10,500")
    page.get_by_label("Save: everyone gets").fill("250")
    page.get_by_text("Lock a player's amount").tap()
    page.get_by_label("lock for <b>Al</b>").fill("350")
    expect(fresh(page)).to_contain_text("500 fewer")
    expect(page.locator("#more")).to_contain_text("Everyone left is sure of £250.00")
    page.get_by_label("Negotiated").check()
    expect(fresh(page)).to_contain_text("<b>Al</b>")
    assert page.locator("b", has_text=re.compile("^Al$")).count() == 0
    check_fits(page)

    page.get_by_role("button", name="Copy as text").tap()
    assert re.search(r"<b>Al</b> +5,000 +£350\.00", page.evaluate("navigator.clipboard.readText()"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download XLSX").tap()
    with download.value.path().open("rb") as file:
        assert openpyxl.load_workbook(file).active["B2"].value == "<b>Al</b>"
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").tap()
    assert "290.00" in download.value.path().read_text(encoding="utf-8-sig")

    shown = fresh(page).inner_text()
    page.get_by_role("button", name="Copy link").tap()
    assert fresh(phone(page.evaluate("navigator.clipboard.readText()"))).inner_text() == shown
    page.reload()
    assert fresh(page).inner_text() == shown
    page.goto("/")
    assert fresh(page).inner_text() == shown

    page.get_by_role("button", name="Printable sheet").tap()
    page.wait_for_url(re.compile("/sheet"))
    for words in (
        "Negotiated",
        "<b>Al</b>",
        "£350.00",
        "£500.00",
        "Signature",
        "bind no one",
        "500 fewer",
    ):
        expect(fresh(page)).to_contain_text(words)
    expect(page.locator("time")).to_contain_text(re.compile(r"20\d\d"))


@pytest.mark.parametrize("players", [10, 27])
def test_the_sheet_is_one_page(phone, players):
    name = "Maximiliana Featherstonehaugh" if players == 10 else "Ann Lee"
    terms = "&deal.reserve=500&deal.chips_in_play=9&deal.split=chip&lock=900" * (players == 10)
    rows = "".join(
        f"&stack={4500 * n}&name={name}&prize={9000 // n}" for n in range(1, players + 1)
    )
    page = phone(f"/sheet#v=1&currency=USD{terms}{rows}")
    fresh(page)
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.smoke
def test_typing_keeps_focus_and_an_error_sits_beside_its_field(phone):
    page = phone(FIVE)
    fresh(page)
    chips = page.get_by_label("Chips 2")
    chips.fill("1O0")
    expect(page.locator('[data-rows="players"] [data-row="1"] + .error')).to_contain_text(
        "not a number"
    )
    expect(page.locator("#answer")).to_have_attribute("data-state", "stale")
    expect(page.get_by_role("button", name="Printable sheet")).to_be_disabled()
    expect(page.locator(".totals")).to_contain_text("$5,000.00")
    expect(chips).to_have_value("1O0")
    chips.fill("")
    chips.press_sequentially("123456", delay=60)
    expect(fresh(page)).to_contain_text("123,456")
    expect(chips).to_be_focused()
    expect(page.locator(".error")).to_have_count(0)


def test_a_slow_old_reply_never_replaces_a_newer_one(phone):
    page = phone(FIVE)
    fresh(page)
    # This network holds the first reply back, and takes no notice of being cancelled.
    page.evaluate(
        """() => {
            const real = window.fetch;
            window.fetch = async (url, options) => {
                window.fetch = real;
                const response = await real(url, { ...options, signal: null });
                await new Promise((resolve) => (window.release = resolve));
                return response;
            };
        }"""
    )
    page.get_by_label("Chips 1").fill("111,111")
    while not page.evaluate("'release' in window"):
        page.wait_for_timeout(20)
    page.get_by_label("Chips 1").fill("222,222")
    expect(fresh(page)).to_contain_text("222,222")
    page.evaluate("release()")
    page.wait_for_timeout(200)
    expect(fresh(page)).to_contain_text("222,222")


@pytest.mark.parametrize(
    ("path", "script"), [("/", "rows"), ("/pushfold", "pushfold"), ("/results", "dropping")]
)
def test_a_page_takes_no_input_that_a_late_script_would_lose(phone, path, script):
    page = phone("/about")
    held = []
    page.route(f"**/static/{script}.js", lambda route: held.append(route))
    page.goto(path, wait_until="commit")
    page.wait_for_function("() => document.readyState !== 'loading'")
    while not held:
        page.wait_for_timeout(20)
    takes_input = """() => [...document.querySelectorAll("main :is(input, button)")].some(
        (control) => (control.focus(), document.activeElement === control))"""
    assert not page.evaluate(takes_input)
    assert page.evaluate("document.readyState") == "interactive"
    held[0].continue_()
    page.wait_for_load_state()
    assert page.evaluate(takes_input)


def test_an_upload_a_curve_and_undo(phone, tmp_path):
    (tmp_path / "day2.csv").write_text(
        "name;chips\n" + "".join(f"P{n};{n}000\n" for n in range(1, 151))
    )
    page = phone(FIVE)
    page.get_by_text("Paste or upload").tap()
    page.get_by_label("Chip counts file").set_input_files(tmp_path / "day2.csv")
    expect(page.locator('[data-total="Players"]')).to_have_text("150")
    page.get_by_text("Fill in a curve").tap()
    page.get_by_label("Pool", exact=True).fill("90,000,000")
    page.get_by_role("button", name="Fill in the prizes").tap()
    expect(page.locator('[data-total="Pool"]')).to_have_text("$90,000,000.00")
    fresh(page)
    check_fits(page)
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator('[data-total="Pool"]')).to_have_text("$5,000.00")


def test_a_range_is_painted_by_touch(phone):
    page = phone("/call")
    page.get_by_label("Their range", exact=False).first.fill("none")
    cells = page.locator(".painter").first.locator("button")
    expect(cells.first).to_have_attribute("aria-pressed", "false")
    cells.first.scroll_into_view_if_needed()
    touch = page.context.new_cdp_session(page)
    for kind, index in [("touchStart", 1), ("touchMove", 2), ("touchMove", 3)]:
        box = cells.nth(index).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(cells.nth(3)).to_have_attribute("aria-pressed", "true")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#range")).to_have_value("AJs+")
    cells.first.press("Space")
    expect(page.locator("#range")).to_have_value("AA AJs+")
    expect(fresh(page)).to_contain_text("Call with")


def test_the_table_and_a_ladder_carry_over(phone):
    page = phone(FIVE)
    page.get_by_label("Name 1").fill("Zed")
    page.get_by_role("link", name="Study").tap()
    page.get_by_role("link", name="Bubble").tap()
    expect(fresh(page).locator(".heat").first).to_contain_text("Zed")
    page.get_by_role("link", name="Game").tap()
    page.get_by_role("link", name="Prizes").tap()
    expect(fresh(page)).to_contain_text("$4,000.00 pays 12 places")
    first = fresh(page).locator("tbody td").first.inner_text()
    page.get_by_role("button", name="Use in a deal").tap()
    expect(page.get_by_label("1st prize")).to_have_value(re.sub(r"[$,]|\.00", "", first))
    expect(fresh(page)).to_contain_text("Zed")


def test_going_back_keeps_the_newest_table(phone):
    page = phone(FIVE)
    page.get_by_label("Chips 1").fill("500,000")
    page.get_by_role("link", name="Study").tap()
    page.get_by_role("link", name="Bubble").tap()
    page.wait_for_url(re.compile("/bubble"))
    page.get_by_label("Chips 1").fill("600,000")
    page.go_back()
    page.go_back()
    expect(page.get_by_text("Terms:")).to_be_visible()
    expect(fresh(page)).to_contain_text("600,000")


@pytest.mark.smoke
def test_a_solved_range_is_edited_and_solved_against(phone):
    page = phone("/pushfold#v=1&stack=1000&stack=1000&prize=10&pushfold.blinds=50/100")
    expect(fresh(page)).to_contain_text("SB, first in, pushes 58.")
    page.get_by_label("Seat", exact=True).select_option("2")
    expect(fresh(page)).to_contain_text("BB, facing SB, calls with 37.")
    page.get_by_text("Edit this range").tap()
    page.locator("#edited").fill("AA")
    page.get_by_role("button", name="Fix it and solve again").tap()
    expect(fresh(page)).to_contain_text("0.5% (fixed)")
    page.get_by_label("Seat", exact=True).select_option("1")
    expect(fresh(page)).to_contain_text("pushes 100.0%")


def test_a_long_solve_shows_progress_and_can_be_cancelled(phone):
    page = phone("/pushfold")
    fresh(page)

    def endless(route):
        route.continue_(post_data=route.request.post_data_json | {"tolerance": 0})

    page.route("**/page/pushfold", endless)
    page.get_by_label("Ante", exact=True).fill("1000")
    expect(page.locator("#status progress")).to_be_visible()
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator("#status")).to_contain_text("Cancelled")


@pytest.mark.smoke
def test_links_of_the_first_format_keep_working(phone):
    link = "/#v=1&name=A&stack=5000&lock=&name=B&stack=3000&lock=300&name=C&stack=2000&lock="
    page = phone(
        link + "&prize=500&prize=300&prize=200&currency=EUR&deal.reserve=10&deal.reserve.unit=%25"
    )
    for amount in ("€333.93", "€332.28"):
        expect(fresh(page)).to_contain_text(amount)


def test_a_dropped_night_is_ranked_and_a_hand_opens_in_the_solver(phone, cli):
    worst = cli.json("review", "examples/sit-and-go")["decisions"][0]
    page = phone("/review")
    expect(page.locator("#status")).to_contain_text("Add your files")
    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, ["hands.txt", (ROOT / "examples/sit-and-go/hands.txt").read_text()])
    expect(fresh(page)).to_contain_text("in chips")
    page.locator("#pick-files").set_input_files(ROOT / "examples/sit-and-go/summary.txt")
    expect(page.locator("#results tbody tr").first).to_contain_text(f"${worst['loss']:.2f}")
    check_fits(page)
    page.get_by_role("link", name="BB v BTN, SB").first.tap()
    page.wait_for_url(re.compile("/pushfold"))
    cell = fresh(page).locator(f"[title^='{worst['hand']}:']")
    expect(cell).to_have_attribute("title", re.compile(rf"-\${worst['loss']:.2f} against"))


def test_the_results_chart_marks_the_bubble(phone):
    page = phone("/results")
    page.locator("#pick-files").set_input_files(ROOT / "examples/results.csv")
    expect(fresh(page)).to_contain_text("taller than chance")
    expect(page.locator(".chart dt:has(+ dd .s2)")).to_have_text("4th (bubble)")
    check_fits(page)


def test_an_answer_on_the_results_page_gives_the_return(phone):
    page = phone("/results")
    sheet = b"place,entrants,buy-in,prize,Bounty\n2,9,10,20,5\n"
    file = {"name": "year.csv", "mimeType": "text/csv", "buffer": sheet}
    page.locator("#pick-files").set_input_files(file)
    expect(fresh(page)).to_contain_text("There is no return")
    page.get_by_label("Answers").fill("Bounty=won")
    expect(fresh(page)).to_contain_text("+150.0%")


def test_a_paste_shows_its_reading_and_one_tap_settles_a_line(phone):
    page = phone()
    page.get_by_text("Paste or upload").tap()
    text = "Final 3\nAnn 45000\nBo 32000\nCy 18000\nWobble 95000\n\n1st $500\n2nd $300"
    page.get_by_label("Chip counts or prizes").fill(text)
    page.get_by_role("button", name="Read as chip counts").tap()
    expect(page.locator(".error")).to_contain_text("Line 5")
    expect(page.locator(".error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#account .doubtful")).to_contain_text("Wobble 95000")
    check_fits(page)
    page.get_by_label("Leave out: line 5").tap()
    expect(page.locator(".totals dd")).to_have_text(["3", "95,000", "$800.00"])
    expect(page.locator(".error")).to_have_count(0)
    page.get_by_label("Count: line 1").tap()
    expect(page.get_by_label("Name 1")).to_have_value("Final")
    page.get_by_label("Leave out: line 8").tap()
    expect(page.locator(".totals dd")).to_have_text(["4", "95,003", "$500.00"])
    page.get_by_label("Count: line 8").tap()
    expect(page.locator(".totals dd")).to_have_text(["4", "95,003", "$800.00"])


def test_walking_through_a_solved_tree(phone):
    table = "stack=2000&stack=2500&stack=1800&prize=65&prize=35&preflop.blinds=50/100"
    page = phone(f"/preflop#v=1&{table}&preflop.line=R7+C+C+C")
    expect(page.locator("#answer")).to_have_attribute("data-state", "fresh", timeout=120_000)
    expect(fresh(page)).to_contain_text("BTN, first in")
    expect(page.locator("#turns .seat")).to_have_text(["BTN20 bb", "SB25 bb"])
    page.locator('[data-after="R2"]:not(.seat)').tap()
    expect(fresh(page)).to_contain_text("SB, after BTN raises to 2")
    page.locator('.seat[data-after="R2 F"]').tap()
    expect(fresh(page)).to_contain_text("BB, after BTN raises to 2")
    page.locator(".actions > span").first.tap()
    expect(page.locator("#picked")).to_contain_text("AA: Fold 0%; Call 2")
    check_fits(page)

    page.get_by_text("Fix a range").tap()
    page.locator("#edited").fill("KK+ AKs:0.5")
    page.get_by_role("button", name="Fix it and solve again").tap()
    expect(fresh(page)).to_contain_text("with ranges fixed")
    page.reload()
    expect(fresh(page)).to_contain_text("(fixed)")
    page.get_by_role("button", name="Copy range: Call 2").tap()
    assert page.evaluate("navigator.clipboard.readText()") == "AA,AKs:0.5,KK"


def test_the_real_pool_and_a_chart_on_one_page(phone):
    page = phone("/payouts")
    page.get_by_label("Buy-in, with the fee").fill("100+10")
    page.get_by_text("Rebuys, add-ons, staff, guarantee").tap()
    page.get_by_label("Rebuys, count x price").fill("20x100")
    page.get_by_label("Your own percentages").fill("50%, 30%, 20%")
    expect(fresh(page)).to_contain_text("$10,000.00 pays 3 places, from $5,000.00")
    page.get_by_label("Your own percentages").fill("")
    page.get_by_label("Entries").fill("10-50")
    expect(fresh(page).locator("tbody tr")).to_have_count(41)
    expect(page.get_by_role("button", name="Use in a deal")).to_be_hidden()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_a_call_on_the_flop_against_three(phone):
    page = phone("/call")
    expect(page.get_by_label("Third all in")).to_be_hidden()
    page.get_by_label("Your hand").fill("AhQh")
    page.get_by_text("After the flop").tap()
    page.get_by_label("Board").fill("Kd 7h 2h")
    expect(page.locator(".error.live")).to_contain_text("Add “Pot”")
    page.get_by_label("Pot", exact=True).fill("120,000")
    expect(fresh(page)).to_contain_text("Kd 7h 2h")
    page.get_by_label("And also all in").select_option("4")
    page.get_by_label("Third all in").select_option("3")
    page.get_by_label("Third range").fill("KK")
    expect(page.locator("#results")).to_contain_text("against Eli, Di and Cy", timeout=30_000)
    check_fits(page)
