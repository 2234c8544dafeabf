"""What `why` prints and draws."""
