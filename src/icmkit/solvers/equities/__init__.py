"""Every player's equity and chances, as results: by ICM, and adjusted for skill or the blinds."""
