"""What every other package stands on: errors, limits, files, colour and typed values."""
