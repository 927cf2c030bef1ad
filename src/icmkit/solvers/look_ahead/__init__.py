"""Looking ahead: what stacks are worth once the next hands have been played as push/fold."""
