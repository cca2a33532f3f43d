"""The one vote mechanism, which the features above put their motions to."""
