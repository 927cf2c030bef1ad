"""Every code that a `Notice` can have, with one sentence that says what it means.

The manual's list of notices is written from this file by `tools/reference.py`. A test fails if
the source gives a code that is not here, or if a code here is never given.
"""

_READING = {
    "bounties_left_out": "The structure file is a knockout's, and its bounties are not prizes.",
    "column_skipped": "A column of a blind structure has an unknown heading, and is not used.",
    "decimal_mark_in_doubt": "A value such as 100,50 is read as one amount with a decimal comma.",
    "encoding_assumed": "The file is not Unicode, so its encoding had to be assumed.",
    "line_in_doubt": "A line is counted, and the message says how it was understood.",
    "line_skipped": "A line is left out, because it is a title or a remark, or because you asked.",
    "line_split": "One line is read as several players.",
    "only_prizes_read": "The text has chip counts too, but only its prizes are read.",
    "places_in_list": "The numbers 1, 2, 3 between the amounts are taken as places.",
    "prize_shared": "One amount is shared evenly by the places that its line names.",
    "big_blinds_as_chips": "Stacks in big blinds were turned into chips.",
    "scaled_by_heading": "A heading such as ($000) multiplies the amounts under it.",
    "total_differs": "A line that gives a total does not agree with the lines that were counted.",
}

_PRIZES = {
    "currency_changed": "The prizes' figures are taken to be in the currency that you gave.",
    "curve_pays_all": "No number of places was given, so the curve pays every player left.",
    "ladder_rises": "A lower place pays more than the place above it.",
    "percentages_not_100": "The prizes are percentages that do not add up to 100.",
    "pool_differs": "The prizes do not add up to the pool that was stated.",
    "prizes_already_paid": "There are more prizes than players, so the lowest are taken as paid.",
    "prizes_are_shares": "The prizes are taken as percentages of the pool.",
    "prizes_overruled": "The prizes that you gave replace those that came with the chip counts.",
}

_PAYOUTS = {
    "buy_in_read_as": "The message says which part of the buy-in was taken as the fee.",
    "count_may_be_price": "There are more rebuys or add-ons than expected, so check the count.",
    "last_prize_below_buy_in": "The last prize is less than the buy-in.",
    "last_prize_raised": "The last prize is above your minimum, so that the pool can be spent.",
}

_DEALS = {
    "above_first_prize": "A split pays someone more than first prize.",
    "below_sure_prize": "A split pays someone less than the prize that they are already sure of.",
    "chips_differ": "The counts do not add up to the chips in play.",
    "lock_not_used": "The sheet is for a split that leaves the locked amounts out.",
    "save_changes_nothing": "Everyone that the save covers is already sure of that amount.",
    "tip_rounded": "The tip is rounded to the unit in which the deal is paid.",
}

_BLINDS = {
    "blinds_fall": "The blinds go down from one level to the next, which may be a slip.",
    "columns_assumed": "There are no headings, and the message names the only order that fits.",
    "level_missing": "There is a gap in the level numbers.",
    "levels_lengthened": "There are too few round amounts for so many levels, so each is longer.",
    "minutes_assumed": "A line gives no length, so its level gets the default length.",
    "odd_level": "A level's amounts are out of proportion, which may be a slip.",
    "runs_over": "Even blinds that double at every level cannot end the tournament in time.",
    "shallow_start": "The smallest chip makes the starting stack less than 100 big blinds.",
    "stack_not_in_chips": "The chips cannot make up the starting stack.",
}

_NIGHTS = {
    "bounties_unassigned": "Some busts name no winner, so their bounties are listed apart.",
    "fewer_players_than_places": "The places that exist share the whole pool, in proportion.",
    "currency_assumed": "A night that names no currency is taken to be in that of the others.",
    "night_undated": "A night with no readable date is left out of a season.",
    "night_unreadable": "A file that cannot be read as a night is left out of the league.",
    "night_not_over": "A night that has not ended is left out of the league.",
    "night_without_prizes": "A night whose prizes cannot be worked out is left out of the league.",
    "night_in_doubt": "Two copies of a night disagree, so it is left out of the league.",
    "night_repeated": "A night that was saved twice counts once, as it was last corrected.",
    "no_structure_yet": "The night's clock has no levels yet, and the message says why.",
    "no_ladder_yet": "The night's prizes cannot be worked out yet, and the message says why.",
    "prizes_fixed": "A save or a deal has fixed the prizes, so undo it to change them.",
    "save_not_made": "The night's save cannot be made, and the message says why.",
}

_EQUITY = {
    "blinds_above_stacks": "The big blind is above every stack, so the units may differ.",
    "flat_prizes_ahead": "The prizes are so flat that later hands turn on who covers whom.",
    "nothing_ahead": "Only two players are left, and they are valued by ICM alone.",
    "other_tables_held": "The look-ahead plays only this table, which keeps its total equity.",
    "paths_not_listed": "There are too many finishing orders to list, though all are counted.",
    "rise_not_reached": "The blinds rise after the last hand that the look-ahead plays.",
    "skill_claimed": "The figures count an edge that you claimed, and that nothing has checked.",
    "stacks_in_rank_order": "The stacks run from the largest down, which is seldom the seating.",
    "too_deep_to_look_ahead": "The stacks are too deep for the later hands to be push or fold.",
}

_SOLVERS = {
    "bounties_in_money": "The bounties of a hand's table are money, so the prizes must be too.",
    "cannot_call": "Three players are in with chips behind, so a fourth must fold or go all in.",
    "not_converged": "The solver stopped while a player could still gain more than the tolerance.",
    "nothing_at_stake": "Every ending of the hand is worth the same, so the ranges mean nothing.",
    "range_connectors": "A range such as 54s+ is read as the connectors from 54s up to AKs.",
    "range_label": "The message says whether a percentage in a range is a label or adds hands.",
    "rare_line": "No hand takes an action in the line, so the closest hands are assumed to.",
    "stacks_not_used": "In a chart, the stacks give only the seats and the names.",
    "stacks_too_deep": "The stacks are deeper than this solver's game is built for.",
    "stacks_too_short": "The stacks are shorter than the raise solver is built for.",
}

_HISTORIES = {
    "bounties_assumed": "The message says what was taken from the hand about its bounties.",
    "chips_at_table_change": "The chips at a single table change, so there may be other tables.",
    "chips_in_play_differ": "The chips in play that you gave do not fit the hands.",
    "field_assumed": "The message says what was taken from the files about the other tables.",
    "field_does_not_fit": "A table does not fit the field, so its hand is not valued in money.",
    "hero_unknown": "Nothing in a Poker Now log shows which player is its owner.",
    "needs_prizes": "Nothing shows what was played for, so some hands are judged in chips.",
    "not_a_single_table": "The files show other tables, so the table is not the whole field.",
    "prizes_after_a_deal": "The prizes in a summary show a deal, or may show one.",
    "prizes_assumed": "The message says how the prizes were worked out from the files.",
    "read_as_tournament": "The file does not say what its game is, so it is read as a tournament.",
    "repeated_hands": "A hand that appears more than once counts once.",
    "skipped": "Some hands or files could not be read, and the message gives the reasons.",
    "spot_not_in_hand": "In the real hand, the hero never faced these opponents all in.",
    "summary_overruled": "The prizes that you gave replace those in the tournament's files.",
}

_RESULTS = {
    "advanced": "A flight that you advanced from counts its money, but has no place.",
    "answer_not_used": "You gave an answer that no question needs.",
    "bounties_in_prize": "A prize may be only bounties, so the cash rate needs the places paid.",
    "left_out_as_asked": "The message lists what your answers left out.",
    "more_questions": "There are more questions than are shown, and the JSON lists them all.",
    "odd_result": "A result contradicts the others, and is not used to place the bubble.",
    "paid_does_not_fit": "The places paid that were stated do not fit the prizes that were won.",
    "places_paid_differ": "Tournaments of one size do not all pay the same number of places.",
    "places_paid_unknown": "The results do not show how many places one size of tournament pays.",
    "repeated_file": "A file that repeats another counts once.",
}

_ENTRY_AND_VARIANCE = {
    "already_in_the_money": "The ladder pays more places than there are players with chips.",
    "bounties_taken_as_fixed": "Only the cost shows a bounty, so each player left has that one.",
    "bounty_in_cost": "The cost shows no bounty, so it is taken to hold the smallest one in play.",
    "jackpot_left_out": "A prize in the results is too rare to count as often as it came.",
    "pool_does_not_fit_chips": "The prizes are far from what the chips in play would have cost.",
}

_QUESTIONS = {
    "buy_in_unknown": "A summary does not show what the entry cost in its prizes' currency.",
    "column_unclear": "A column may hold money, and its heading does not say what it is.",
    "comma_unclear": "A row may hold an amount such as 1,100 that its comma has split in two.",
    "file_left_out": "A file that may hold results could not be read.",
    "hidden_row": "A row of the workbook is hidden, and may or may not be meant to count.",
    "net_disagrees": "A row's net result does not fit its buy-in and prize.",
    "net_unclear": "A row's net result may really stand for a lost buy-in.",
    "no_hero": "A summary or a sheet does not show which player's results are wanted.",
    "result_missing": "There are hands from a tournament that has no result.",
    "results_disagree": "Two files give different results for one tournament.",
    "return_incomplete": "A ticket or some knockouts have no stated value.",
    "row_left_out": "A row cannot be read, or stands above the header.",
    "sheets_overlap": "Two sheets share a run of rows, which may be the same tournaments.",
    "total_unclear": "A row may be a total or an average, and not a tournament.",
}

CODES_BY_TOPIC = {
    "Reading lists and files": _READING,
    "Prizes": _PRIZES,
    "Payouts": _PAYOUTS,
    "Deals and saves": _DEALS,
    "Blind structures": _BLINDS,
    "Nights and leagues": _NIGHTS,
    "Equity, skill and the look-ahead": _EQUITY,
    "Ranges and solvers": _SOLVERS,
    "Hand histories and the review": _HISTORIES,
    "Results": _RESULTS,
    "Questions about results": _QUESTIONS,
    "Entry and variance": _ENTRY_AND_VARIANCE,
}
