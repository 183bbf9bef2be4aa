"""A JSON REST service to build poker dice games on."""
