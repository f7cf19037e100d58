"""What a learner types to be asked, and the record of what they have passed."""
