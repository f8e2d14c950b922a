"""What every stepped method shares: steps, their panels, and a cursor over them."""
