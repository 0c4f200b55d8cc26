"""Draws Minesweeper screenshots, and fits the networks of mssolve/screenshot/ to them."""
