"""What tool definitions cost, counted offline as each provider bills them."""
