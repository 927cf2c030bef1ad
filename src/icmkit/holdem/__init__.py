"""Texas hold'em: cards, ranges, and who wins a showdown."""
