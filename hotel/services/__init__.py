"""Every write to the hotel's rows. A public function is one transaction; the others need the caller's lock."""
