"""What a server does when called."""
