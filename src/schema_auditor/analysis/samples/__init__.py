"""Made-up values, for probes and for evidence of a breaking change."""
