"""What the words on a line suggest: a player, a fact about the tournament, or talk.

No list here decides alone. `suspects` weighs them with the line's shape and its number.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, TypeAlias

from icmkit.inputs.given_names import GIVEN_NAMES


def _words(text: str) -> frozenset[str]:
    return frozenset(words_in(text))


def words_in(text: str) -> list[str]:
    """In lower case, without accents, digits or hyphens."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=\w)[-'’](?=[^\W\d])", "", text.casefold()))


_TOTALS = _words("""
    total totals tot ttl sum subtotal overall altogether combined together summe gesamt
    insgesamt gesamtsumme zusammen totaal samen totale totaux totales totalt somme somma soma
    suma summa sammanlagt tilsammen ialt yhteensä razem łącznie ogółem celkem spolu součet
    összesen toplam ukupno skupaj kokku kopā viso σύνολο всего итого итог сумма всього разом
    общо jumlah tổng 合計 合计 总计 總計 总共 합계 총합 المجموع סהכ
    """)
# Facts that are measured in chips or money, so their number can look like any stack.
_AMOUNTS = _TOTALS | _words("""
    average avg ave mean median schnitt durchschnitt moyenne moyen promedio media média
    gemiddeld gemiddelde snitt średnia средний среднее starting startstack startingstack blind
    blinds blindes ciegas bb sb ante antes bba buyin buyins rebuy rebuys addon addons reentry
    reentries pool prizepool prizes prize payout payouts preispool pot gtd guarantee guaranteed
    bounty bounties fee rake jackpot mincash tip tips difference diff missing circulation
    denomination
    kitty payjump dealers preisgeld bote cagnotte стек leader chipleader
    """)
# Facts that are a count, a year or a time.
_COUNTS = _words("""
    final finale finals finalists ft table tables tisch mesa level levels lvl niveau nivel day
    tag jour dia flight event round week month season game match session episode edition night
    players player spieler joueurs jugadores jogadores entries entrants entry runners field
    remaining handed paid places itm seats hand hands break pause dinner minutes minute mins min
    hours hour hrs seconds page room top last wsop wsope wpt ept ukipt gukpt apt appt mspt wcoop
    scoop poker holdem nlh nlhe plo sng mtt tournament tourney turnier tournoi torneo torneio
    championship series league cup classic festival masters invitational open main freezeout
    freeroll deepstack turbo hyper satellite special weekly monthly daily casino club home
    standings results counts leaderboard update updated report date time clock monday tuesday
    wednesday thursday friday saturday sunday january february march september october november
    december christmas xmas winter spring autumn knockouts eliminations bubble
    id feb apr aug sep sept oct nov dec empty
    """)
# Words that join those, or that make a sentence.
_SMALL = _words("""
    a an the of in at on for to from per and or is are was were be been it its this that there
    here we us our you your they all only just still now next then after before until till about
    around so far up down out off back left play playing chip chips stack stacks count size
    small big start starts started restart restarts resume resumes end ends ended buy add re
    grand number no
    short side monster cash current new im chipcount spiel en jeu juego em jogo noch
    """)
_TALK = _words("""
    hi hello hey morning evening thanks thank thx cheers good luck gl glgl gg wp ok okay yes
    yeah nope lol haha please pls sorry guys folks lads everyone everybody anyone anybody who
    what when where how why lets let see meet call text send sent want wants need needs have has
    had got get going go goes gone come coming take takes taking shall should can could would
    not dont cant ill im well deal chop icm if but with my his her their tonight today tomorrow
    later soon ready done agreed busted bust eliminated doubled lost won wins folded message
    deleted edited
    gets forwarded omitted pizza beer beers drinks food taxi
    """)
_POSITIONS = _words("utg mp ep lj hj co btn bu button dealer cutoff hijack lojack hero villain")
_BLINDS = _words("sb bb small big blind")
_NAMES = _words(GIVEN_NAMES) | {"i", "me"}
_KNOWN = _AMOUNTS | _COUNTS | _SMALL

# Words beside a stack that change nothing.
BEFORE_A_STACK = _words("has have had is on with got at about around approx roughly now")
AFTER_A_STACK = _words("""
    chip chips in left behind each ish approx approximately about roughly or so now exactly
    leader chipleader cl lead leading the short shortest shorty big biggest stack is sitting out
    of hand dealer button btn fichas jetons fiches pts points
    """)
NUMBER_WORDS = _words("""
    zero ten eleven twelve fifteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand million half double same rest tbc tbd unknown nan
    """)

OUT = _words("out busted bust eliminated eliminado raus gone")

Kind: TypeAlias = Literal["name", "unknown", "mixed", "title", "talk", "amount", "count"]


@lru_cache(maxsize=256)
def kind_of(label: str, more: str = "") -> Kind:
    """`label` stands where a name would, and `more` are the line's other words.

    An "amount" or a "count" has only words about the tournament. A "title" has two of those among
    others, and "mixed" has one, as "Average Joe" does.
    """
    own = words_in(label)
    if not more and (_is_handle(label) or (own and all(word in _NAMES for word in own))):
        return "name"
    words = own + words_in(more)
    topics = sum(word in _AMOUNTS or word in _COUNTS for word in words)
    if (topics or words[1:] or words in (["stack"], ["chips"], ["left"])) and all(
        word in _KNOWN for word in words
    ):
        return "amount" if {"play", "stack", "chips", *_AMOUNTS}.intersection(words) else "count"
    # A capital marks a name: "Will Good" is no sentence.
    plain = words_in(" ".join(word for word in f"{label} {more}".split() if word[0].islower()))
    spoken = sum(word in _SMALL or word in _TALK for word in plain)
    if words[1:] and (spoken > 1 or (spoken and (words[2:] or words[0] not in _NAMES))):
        return "talk"
    if topics or (words and all(word in _TALK for word in words)):
        return "title" if topics > 1 else "mixed"
    return "name" if own and (own[0] in _NAMES or len("".join(own)) <= 3) else "unknown"


def are_known(text: str) -> bool:
    return _KNOWN.issuperset(words_in(text))


def _is_handle(label: str) -> bool:
    """A screen name, like ann_15 or R2D2."""
    return bool(re.fullmatch(r"\S*(?:_|[^\W\d]\d)\S*", label)) and not are_known(label)


def may_be_a_nickname(label: str) -> bool:
    """Words about the tournament that people also go by, like "Ante" or "Big Stack"."""
    words = words_in(label)
    is_phrase = (words[1:] and words[-1] not in ("stack", "leader")) or "start" in label.casefold()
    return not is_phrase and not re.search(
        r"(?i)total|av(?:g|er)|s$|gesamt|gtd|buy|add|prize|стек", label
    )


def is_total(cell: object) -> bool:
    """Whether the label says that its amount is the sum of the rest."""
    first = _FIRST_WORD.search(cell) if isinstance(cell, str) and len(cell) <= 60 else None
    # A quick no for the names in a large file.
    if not first or (first[0].isascii() and first[0].lower() not in _IN_A_TOTAL):
        return False
    words = words_in(re.sub(r"\(.*\)", "", first.string))
    rest = [word for word in words if word not in _TOTALS]
    is_sum = len(rest) < len(words) or "".join(words) in _SUMS
    return is_sum and all(word in _OF_A_TOTAL for word in rest)


def is_chip_total(label: str) -> bool:
    return is_total(label) and not re.search(r"(?i)pool|prize|pay", label)


_SUMS = ("inplay", "chipsinplay", "prizepool", "pool", "imspiel", "enjeu", "enjuego", "emjogo")
_OF_A_TOTAL = _SMALL | _words(
    "table prize prizes pool prizepool money payout payouts paid de fichas"
)
_IN_A_TOTAL = _TOTALS | _OF_A_TOTAL | {"sub", *_SUMS}
_FIRST_WORD = re.compile(r"[^\W\d_]+")


def is_position(label: str, others: set[str]) -> bool:
    """Whether "Big blind" is a player here, because another label is a position too."""
    return bool(others & _POSITIONS or others <= _BLINDS) and set(words_in(label)) <= _BLINDS
