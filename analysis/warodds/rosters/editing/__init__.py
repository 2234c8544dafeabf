"""A roster's files with cells that have been typed and not yet saved."""
