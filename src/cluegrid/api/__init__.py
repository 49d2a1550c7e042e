"""The calls that join reading, reasoning, generating and their wording."""
