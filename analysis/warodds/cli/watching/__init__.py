"""The parts of `watch`: reading the files again, waiting until they are sound, and the loop."""
