"""What names, descriptions and error messages say."""
