"""The client data, applied to a fault or a name."""
