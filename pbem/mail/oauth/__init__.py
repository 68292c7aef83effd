"""Get OAuth2 access tokens from Google and Microsoft, with each one's own library."""
