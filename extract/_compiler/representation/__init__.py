"""The pass `represent`: gives values the form that is cheapest for what is done with them."""
