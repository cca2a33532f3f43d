"""What commands are written with: the command table and the context of a transaction."""
