"""Keep time: each seat's clock, reminders, timeouts and vacations."""
