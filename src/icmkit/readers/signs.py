"""Currency signs, as people write them beside an amount."""

import re

from icmkit.core.currency_signs import DOLLARS, SIGNS
from icmkit.core.errors import InputError
from icmkit.core.money import as_currency

# Not all of ISO 4217: ALL, TOP, BOB and their like are also words and names.
_CODES = (
    f"{DOLLARS} EUR GBP CHF JPY CNY INR KRW RUB TRY PHP THB VND ILS UAH NGN PLN CZK HUF SEK NOK "
    "DKK ISK RON BGN RSD ZAR AED MOP MYR IDR PKR LKR NPR KZT KWD BHD SAR EGP"
)
_MEANINGS = {sign: codes.split() for sign, codes in SIGNS.items()} | {
    code.lower(): [code] for code in _CODES.split()
}
# For patterns that ignore case. With only a first capital, these are names and words.
SIGN = "(?!(?-i:Ron|Try|Cop|Mop|Rub|Sar|Ars|Cad|Nok|Sek|Zar|Lei|Yen|Bucks|Pounds))(?:{})".format(
    "|".join(re.escape(sign) for sign in sorted(_MEANINGS, key=len, reverse=True))
)


SIGN_IN_TEXT = re.compile(rf"(?<![a-z])(?:{SIGN})(?![a-z])", re.IGNORECASE)


def signs_in(text: str) -> list[str]:
    return SIGN_IN_TEXT.findall(text)


def currency_of(signs: list[str], stated: str | None, *, field: str) -> str | None:
    """The one currency that all the signs, and the stated code if there is one, can mean."""
    if stated is not None:
        stated = as_currency(stated).code
    possible, seen = ([stated] if stated else None), stated
    for sign in signs:
        meanings = _MEANINGS.get(sign.casefold()) or [as_currency(sign).code or ""]
        possible = meanings if possible is None else [code for code in possible if code in meanings]
        if not possible:
            raise InputError(
                f"the amounts are in two currencies, {seen} and {sign}. Give them all in one.",
                field=field,
            )
        seen = seen or sign
    return possible[0] if possible and possible[0] != "?" else None
