"""The currencies that a sign or a word can mean."""

DOLLARS = "USD CAD AUD NZD HKD SGD MXN ARS CLP COP BRL TWD UYU"
# The first code is what the sign means alone. "?" leaves that open.
SIGNS = {
    "$": DOLLARS,
    "us$": "USD",
    "$us": "USD",
    "a$": "AUD",
    "au$": "AUD",
    "c$": "CAD",
    "ca$": "CAD",
    "nz$": "NZD",
    "hk$": "HKD",
    "s$": "SGD",
    "mx$": "MXN",
    "nt$": "TWD",
    "r$": "BRL",
    "€": "EUR",
    "euro": "EUR",
    "euros": "EUR",
    "dollars": DOLLARS,
    "bucks": DOLLARS,
    "pounds": "GBP",
    "quid": "GBP",
    "rupees": "INR PKR LKR NPR",
    "reais": "BRL",
    "yen": "JPY",
    "lei": "RON",
    "руб": "RUB",
    "руб.": "RUB",
    "£": "GBP",
    "¥": "JPY CNY",
    "￥": "JPY CNY",
    "jp¥": "JPY",
    "cn¥": "CNY",
    "円": "JPY",
    "元": "CNY TWD",
    "₹": "INR",
    "rs": "INR PKR LKR NPR",
    "rs.": "INR PKR LKR NPR",
    "₩": "KRW",
    "₽": "RUB",
    "₺": "TRY",
    "₱": "PHP",
    "฿": "THB",
    "₫": "VND",
    "₪": "ILS",
    "₴": "UAH",
    "₦": "NGN",
    "zł": "PLN",
    "kč": "CZK",
    "ft": "HUF",
    "fr.": "CHF",
    "kr": "? SEK NOK DKK ISK",
    "kr.": "? SEK NOK DKK ISK",
}


def code_for(sign: str) -> str | None:
    """The currency that a sign means when nothing else settles it."""
    code = SIGNS.get(sign.casefold(), "?").split()[0]
    return None if code == "?" else code
