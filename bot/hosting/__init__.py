"""What a host runs: the process, its logs and health, and the tools around it."""
