"""How each client that rewrites tools does so. Rules and previews both read these."""
