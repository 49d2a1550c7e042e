"""Reads games: exam questions, selections, teams, culprits and liars, whose setting decides their model."""
