"""Turn queued news into mail, send it, and record the delivery."""
