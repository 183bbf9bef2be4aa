"""Rulesets as data, scoring and comparing."""
