"""Move mail in and out, by IMAP, SMTP, sendmail and Maildir."""
