"""Slack: translating in and out, and nothing else."""
