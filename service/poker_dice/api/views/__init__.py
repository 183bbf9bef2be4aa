"""From the domain's values to the API's answers."""
