"""Files that are valid but unusual, and damage that happens to add up."""

import io
import zipfile
from email.message import EmailMessage

import pytest

from icmkit import finish_report, read_hands, read_prizes, read_spot
from icmkit.core import limits
from icmkit.readers.histories.files import Lines, Rationed, Unpacker, files_in
from icmkit.readers.sources import Upload

STARS = """\
PokerStars Hand #1: Tournament #7, $9+$1 USD Hold'em No Limit - Level I (50/100) - 2026/03/01
Table '7 1' 6-max Seat #1 is the button
Seat 1: Al (2010 in chips)
Seat 2: Bo (1010 in chips)
Seat 3: Cy (900 in chips)
Seat 4: Di (900 in chips)
Al: posts an ante of 10
Bo: posts an ante of 10
Cy: posts an ante of 10
Di: posts an ante of 10
Cy: posts small blind 50
Di: posts big blind 100
*** HOLE CARDS ***
Al: raises to 2000 and is all-in
Bo: calls 1000 and is all-in
Cy: folds
Di: folds
Uncalled bet (1000) returned to Al
*** FLOP *** [2d Jh 6c]
*** TURN *** [6c 2d Jh] [Ks]
*** RIVER *** [Ks 6c 2d Jh] [7d]
Al collected 2190 from pot
Total pot 2190 | Rake 0
"""
SUMMARY = """\
PokerStars Tournament #7, No Limit Hold'em
Buy-In: €4.50/€0.50 EUR
3 players
Total Prize Pool: €13.50 EUR
  1: Bo (Spain), €9.00 (66%)
  2: Cy (Brazil), €4.50 (33%)
  3: Al (Ireland),{end}
You finished in 3rd place.
"""
PHH = """\
variant = 'NT'
antes = [0, 0, 0, 0]
blinds_or_straddles = [50, 100, 0, 0]
starting_stacks = [1000, 1000, 1000, 1000]
"""
SHOVED = "'p3 cbr 1000', 'p4 cc', 'p1 f', 'p2 cc', 'd db AsKsQs', 'd db Js', 'd db Ts'"


def read(text):
    hands = read_hands(text)
    return list(hands), [one.code for one in hands.skipped]


def test_a_converters_wording_and_a_board_in_another_order():
    (hand,), _ = read(STARS)
    assert (hand.board, [one.net for one in hand.players]) == (
        "2dJh6cKs7d",
        [1180, -1010, -60, -110],
    )


def test_a_lost_call_cannot_hide_in_the_uncalled_bet():
    lost = STARS.replace("Bo: calls 1000 and is all-in\n", "").replace(
        "Bo: posts an ante of 10\n", ""
    )
    assert read(lost.replace("2190", "2180")) == ([], ["damaged"])


def test_local_card_letters():
    assert read(STARS.replace("Jh", "Dh"))[0][0].board == "2dQh6cKs7d"
    assert read(STARS.replace("Jh", "Vh")) == ([], ["other_language"])


@pytest.mark.parametrize("how", ["quoted-printable", "base64", "attached"])
def test_a_saved_email(how):
    mail, text = EmailMessage(), SUMMARY.format(end=" ")
    mail["Subject"] = "Tournament history"
    if how == "attached":
        mail.add_attachment(text.encode(), "application", "octet-stream", filename="7.txt")
    else:
        mail.set_content(text, cte=how)
    (money,) = finish_report(bytes(mail)).money
    assert (money.currency, money.buy_ins, money.prizes) == ("EUR", 5, 0)


def test_an_encoded_space_is_no_prize():
    assert list(map(float, read_prizes(SUMMARY.format(end="=20")))) == [9, 4.5]


def test_phh_with_blank_names_comments_and_stated_winnings():
    one = f"{PHH}players = ['', 'Al', '', '']\nactions = [{SHOVED}]\nwinnings = [0, 0, 3050, 0]\n"
    hands, skipped = read(f"[1] # first\n{one}hand = 1\n[2]  # second\n{one}hand = 2\n")
    assert (len(hands), skipped) == (2, [])
    assert [(one.name, one.net) for one in hands[0].players[1:3]] == [("Al", -1000), ("p3", 2050)]


def test_odd_chips_go_one_each():
    dealt = "'d dh p2 2c3c', 'd dh p3 2d3d', 'd dh p4 2h3h'"
    (hand,), _ = read(f"{PHH}actions = [{dealt}, {SHOVED}]\n")
    assert [one.net for one in hand.players] == [-50, 17, 17, 16]


@pytest.mark.parametrize("actions", ["'p3 cbr 300'", "'p3 f', 'p4 f', 'p1 cc', 'p2 cc'", SHOVED])
def test_part_of_a_phh_hand_is_not_damage(actions):
    assert read(f"{PHH}actions = [{actions}]\n") == ([], ["partial_hand"])


def winamax(entrants, place, kind="normal"):
    return (
        "Winamax Poker - Tournament summary : Evening(33)\nPlayer : Al\nBuy-In : 1.80€ + 0.20€\n"
        f"Registered players : {entrants}\nType : {kind}\nYou finished in {place}th place\n\n"
    )


def test_winamax_counts_the_last_entry():
    (group,) = finish_report(winamax(40, 35) + winamax(90, 60)).groups
    assert (group.entrants, group.places, group.money[0].buy_ins) == (90, (60,), 4)


def test_a_double_or_nothing_pays_half_the_field():
    assert finish_report(winamax(6, 4, "doubleornothing")).groups[0].bubble_place == 4


@pytest.mark.parametrize(("paid", "added", "share"), [(7, 3, 0.7), (0.31, 0.3, 0.5), (3, 1, 0.75)])
def test_a_bust_shows_the_progressive_share_for_the_whole_tournament(paid, added, share):
    quiet = STARS.replace(" in chips", " in chips, $10 bounty")
    said = f"Al wins ${paid} for eliminating Bo and their own bounty increases by ${added} to $13\n"
    both = quiet + quiet.replace("Hand #1", "Hand #2").replace("Total pot", f"{said}Total pot")
    assert read_spot(both, hand_id=1, single_table=True).table.progressive == share
    assert read_spot(both, hand_id=1, single_table=True, progressive=0.4).table.progressive == 0.4


def zipped(data, *copies):
    """Zips inside zips, each with so many copies of the one before."""
    for count in copies:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(count):
                archive.writestr(str(number), data)
        data = packed.getvalue()
    return data


@pytest.mark.parametrize(
    ("size", "copies", "limit"),
    [
        (10**6, (4, 70, 64), "1,000 MB, unpacked"),
        (1, (30, 30, 30), "10,000 files"),
        (1, (1, 1, 1, 1), "3 zips, one inside another"),
    ],
)
def test_a_zip_past_a_limit_is_refused_by_name(cli, tmp_path, size, copies, limit):
    path = tmp_path / "bomb.zip"
    path.write_bytes(zipped(b"\n" * size, *copies))
    for command in ("hands", "review", "results"):
        assert f"past the limit of {limit}" in cli.error(command, path)
    assert limit in cli.error("pushfold", "--from-hand", path)
    sound = Upload("sound.txt", STARS.encode())
    files = Rationed([Upload("bomb.zip", path.read_bytes()), sound], limits.REQUEST)
    assert files.kept == [sound] and limit in files.left_out["bomb.zip"]


def test_zips_may_be_three_deep():
    assert len(read(zipped(STARS, 1, 2, 1))[0]) == 1


def test_an_ods_is_a_workbook_and_no_zip_of_histories():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("content.xml", "")
        archive.writestr("META-INF/manifest.xml", "")
    (file,) = files_in(packed.getvalue(), field="text")
    assert list(Unpacker(limits.FULL, "text").files(file)) == [file]
    assert read(packed.getvalue()) == ([], ["unknown_format"])


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("田中", "cp932")])
def test_a_history_in_a_named_encoding(cli, tmp_path, name, encoding):
    data = STARS.replace("Al", name).encode(encoding)
    (tmp_path / "a.zip").write_bytes(zipped(data, 1))
    (tmp_path / "b.txt").write_text(STARS.replace("Al", "Zoë").replace("#1:", "#2:"), "utf-8")
    hands = cli.json("hands", tmp_path, "--encoding", encoding)["hands"]
    assert [hand["players"][0]["name"] for hand in hands] == [name, "Zoë"]
    lines = Lines(*files_in(data, field="text"))
    assert len(list(lines)) == STARS.count("\n") and "encoding=" in lines.notices[0].message


def test_hands_tell_of_a_guessed_encoding():
    data = STARS.replace("Al", "Иван").encode("cp1251")
    for guessed in (read_hands(data), read_spot(data, chip_ev=True).table):
        assert "encoding_assumed" in [notice.code for notice in guessed.notices]
    named = read_hands(data, encoding="cp1251")
    assert ([hand.players[0].name for hand in named], named.notices) == (["Иван"], ())


def test_results_and_structures_name_the_encoding(cli, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Место;Игроки;Взнос;Приз\n1;9;10;45\n", "cp1251")
    assert "--encoding" in cli.error("results", path)
    path.write_text("Уровень;Блайнды\nпервый;нет\n", "cp1251")
    assert "--encoding" in cli.error("blinds", "--structure", path)
    path.write_text("name,place,entrants,buy-in,prize\n田中、,1,9,10,45\n", "cp932")
    assert "cp1252" not in cli.text("results", path, "--encoding", "cp932")
    assert finish_report(path, encoding="cp932").money[0].prizes == 45
