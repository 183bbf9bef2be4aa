"""Running the app on uvicorn."""
