"""Tactics read the state and give a choice. They roll no dice, and change nothing but their own memory."""
