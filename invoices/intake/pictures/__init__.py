"""OCR: from a scan or a photo to words with positions. Runs in the confined child."""
