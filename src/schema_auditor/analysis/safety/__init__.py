"""What must not be in a definition: credentials, hidden characters and orders to the model."""
