"""The running bot: requests in, transactions, timers and the outbox."""
