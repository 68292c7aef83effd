"""What an incoming mail does: who is taken to have sent it, and each of its orders."""
