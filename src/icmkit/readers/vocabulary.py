"""The few words that the rules for reading a line depend on. There is no list of names."""

import re
import unicodedata
from typing import Literal, TypeAlias


def words_in(text: str) -> list[str]:
    """In lower case, without accents, digits or hyphens."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=\w)[-'’](?=[^\W\d])", "", text.casefold()))


def _words(text: str) -> frozenset[str]:
    return frozenset(words_in(text))


# Words for a total that people are also called.
NAME_LIKE_TOTALS = _words("sum tot soma somma suma summa samen razem spolu viso kokku kopā tổng")
_TOTALS = NAME_LIKE_TOTALS | _words("""
    total totals ttl subtotal overall altogether combined summe gesamt insgesamt gesamtsumme
    zusammen totaal totale totaux totales totalt somme sammanlagt tilsammen ialt yhteensä łącznie
    ogółem celkem součet összesen toplam ukupno skupaj σύνολο всего итого итог сумма всього разом
    общо jumlah 合計 合计 总计 總計 总共 합계 총합 المجموع סהכ
    """)
AVERAGES = _words("""
    average avg mean median schnitt durchschnitt moyenne promedio gemiddelde średnia среднее
    """)
BLINDS = _words("blinds blindes ciegas блайнды antes bba level levels lvl niveau nivel")
# Words about the tournament that are nobody's name.
_TOPICS = (_TOTALS - NAME_LIKE_TOTALS) | AVERAGES | BLINDS | _words("""
    starting startstack blind bb sb buyin buyins rebuy rebuys addon addons reentry reentries
    prizepool prize prizes payout payouts preispool preisgeld gtd guarantee guaranteed bounties
    fees mincash tips difference final finalists table tables event week players
    spieler joueurs jugadores jogadores entries entrants runners remaining handed paid places itm
    seats break minutes mins hours wsop wpt ept poker holdem nlh nlhe sng mtt tournament
    tourney turnier tournoi torneo championship series league festival freezeout freeroll deepstack
    satellite weekly monthly standings results counts leaderboard update updated knockouts
    tisch january february september october november december
    """)  # fmt: skip
# Words about the tournament that could also be a name or a nickname.
_NAMES_OR_TOPICS = _words("""
    ante pool pot bounty jackpot bubble stack chips left day top game night round flight hands fee
    rake
    """)
# Words that say nothing by themselves, and join those above.
_JOINING = _words("""
    a an the of in at on for to from per and or is are was it this we us only just still now next
    then after before until about so far up down back each play playing chip stacks count size small
    big high hand main start starts buy add re grand number no min cash money current player seat
    chipcount good luck time dinner leader im spiel en jeu juego em jogo noch de fichas monday
    tuesday wednesday thursday friday saturday sunday
    """)
_KNOWN = _TOPICS | _NAMES_OR_TOPICS | _JOINING | _TOTALS
_IN_PLAY = ("inplay", "chipsinplay", "prizepool", "pool", "imspiel", "enjeu", "enjuego", "emjogo")
_OF_A_TOTAL = _TOTALS | _JOINING | _NAMES_OR_TOPICS
_OF_A_TOTAL |= _words("table prize prizes prizepool payout payouts paid")

POSITIONS = _words("utg mp ep lj hj co btn bu button dealer cutoff hijack lojack hero villain")
BLIND_POSITIONS = _words("sb bb small big blind")
NUMBERED_NAME = re.compile(r"(?:player|seat|villain|p|spieler|joueur|jugador) #?\d+", re.IGNORECASE)
_SCREEN_NAME = re.compile(r"\S*(?:_|[^\W\d]\d)\S*")
# Words beside a stack that are no part of a name.
BEFORE_A_STACK = _words("has have had is on with got at about around approx roughly now")
AFTER_A_STACK = _words("""
    chip chips in left behind each ish approx approximately about roughly or so now exactly
    leader chipleader cl lead leading the short shortest shorty big biggest stack is sitting out
    of hand dealer button btn fichas jetons fiches pts points
    """)
# Words that stand for an amount.
NUMBER_WORDS = _words("""
    zero ten eleven twelve fifteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand million half double same rest tbc tbd unknown nan null
    """)
OUT = _words("out busted bust eliminated eliminado raus gone")

Kind: TypeAlias = Literal["name", "fact", "either"]


def kind_of(label: str) -> Kind:
    """What the words that stand where a name would are about.

    A "fact" about the tournament has only known words, and one of them is nobody's name. "Big
    Stack", "Ante" and "Kings League" could be "either". "Average Joe" is a "name".
    """
    last = label.rpartition(" ")[2].lower()
    if last.isascii() and last.isalpha() and last not in _KNOWN:  # a quick answer for most names
        return "name"
    words = words_in(label)
    if _KNOWN.isdisjoint(words) or _SCREEN_NAME.fullmatch(label) or NUMBERED_NAME.fullmatch(label):
        return "name"
    if not _KNOWN.issuperset(words):
        return "either" if words[-1] in _TOPICS and words[-1] != "blind" else "name"
    is_phrase = len(words) > 1 and label.split()[-1].islower()
    if not _TOPICS.isdisjoint(words) or (is_phrase and words[-1] in ("fee", "pool", "left")):
        return "fact"
    return "either" if len(words) > 1 or words[0] in _NAMES_OR_TOPICS else "name"


def has_known_word(text: str) -> bool:
    return not _KNOWN.isdisjoint(words_in(text))


def is_total(cell: object) -> bool:
    """Whether the label says that its amount is the sum of the rest."""
    if not isinstance(cell, str) or len(cell) > 60:
        return False
    words = words_in(re.sub(r"\(.*\)", "", cell))
    says_so = not _TOTALS.isdisjoint(words) or "".join(words) in _IN_PLAY
    return says_so and _OF_A_TOTAL.issuperset(words)
