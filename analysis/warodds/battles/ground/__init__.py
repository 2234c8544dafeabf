"""The ground of any fight that is measured in inches: its scenario file, and measuring on it."""
