"""Orders that are sent before their moment: held turns, plans and standing orders."""
