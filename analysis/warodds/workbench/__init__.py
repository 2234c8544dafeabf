"""The live page. It only parses, calls and shows."""
