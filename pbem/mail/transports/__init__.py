"""The ways that mail travels: IMAP, SMTP, sendmail and Maildir."""
