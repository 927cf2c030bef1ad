"""Reading what people type, paste and save: counts, prizes, blinds and hand histories."""
