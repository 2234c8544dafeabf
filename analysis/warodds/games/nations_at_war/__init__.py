"""Nations at War (White Star Rising), modelled from a Polish account of its rules and from the base rules."""
