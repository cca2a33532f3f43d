"""Looking back and looking round: today, history, records and stats."""
