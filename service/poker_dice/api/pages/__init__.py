"""What is served to people and browsers: the page, Swagger UI and the client."""
