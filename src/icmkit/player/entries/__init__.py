"""What a late entry, a rebuy or an add-on is worth."""
