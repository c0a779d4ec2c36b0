"""What an author makes an exercise from: draws, exact numbers and text templates."""
