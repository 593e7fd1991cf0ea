"""Code for drafts. A draft gets a copy of just those definitions that it uses."""
