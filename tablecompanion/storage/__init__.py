"""Files: the campaign, the packs, and where they live."""
