"""What an author makes an exercise from: draws and their pins, exact numbers, and templates."""
