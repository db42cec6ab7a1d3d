"""Token budgets and waste."""
