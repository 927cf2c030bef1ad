"""Babel's data, cut to what icmkit reads: every locale's decimal mark, and currencies."""

import pickle

from static_site.downloads import Files

_GLOBAL = (
    "all_currencies",
    "language_aliases",
    "likely_subtags",
    "parent_exceptions",
    "script_aliases",
    "territory_aliases",
    "variant_aliases",
)
_NUMBERS = ("default_numbering_system", "number_symbols")
_NAME_CURRENCIES = ("root", "en", "en_US")


def trimmed(babel: Files) -> Files:
    return {
        name: _trim(name, content) if name.endswith(".dat") else content
        for name, content in babel.items()
    }


def _trim(name: str, content: bytes) -> bytes:
    locale = name.rpartition("/")[2].removesuffix(".dat")
    keys: tuple[str, ...] = _GLOBAL if locale == "global" else _NUMBERS
    if locale in _NAME_CURRENCIES:
        keys += ("currency_symbols",)
    data = pickle.loads(content)
    return pickle.dumps({key: data[key] for key in keys if key in data}, protocol=4)
