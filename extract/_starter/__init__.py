"""New projects. `templates/` holds their files, and `projects` chooses and writes them."""
