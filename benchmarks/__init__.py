"""Each module measures one thing, beside its yardstick in the same run."""
