"""The rules roll dice and change the state. Each says where it comes from, or that it is assumed."""
