"""The vocabulary that models import. The compiler translates these files like a model's own."""
