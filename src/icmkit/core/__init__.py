"""What every part shares: money, ladders, standings, seats, notices, errors and limits."""
