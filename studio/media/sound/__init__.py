"""Reading sound, and measuring it."""
