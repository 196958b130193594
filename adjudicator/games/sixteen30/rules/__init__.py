"""What is legal, what an order does, and what each seat may know."""
