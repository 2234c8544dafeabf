"""The ground of any fight that is measured in inches: its scenario file, terrain, sight, cover and routes."""
