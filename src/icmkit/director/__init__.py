"""The director's tools: payouts, deals, blind structures, the night and the league."""
