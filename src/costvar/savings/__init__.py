"""What each initiative saved, against a baseline that is made once and stored."""
