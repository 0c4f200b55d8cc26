"""The local page behind `mssolve serve`. Only `POST /api/analyse` is public."""
