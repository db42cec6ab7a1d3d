"""What particular clients refuse, drop or alter."""
