"""The browser consoles: what each role sees, and what it may do."""
