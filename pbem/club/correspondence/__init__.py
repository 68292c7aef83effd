"""Carry what people write to each other: announcements, letters to the organiser, and table talk."""
