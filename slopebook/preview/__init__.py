"""The live preview: rebuild on every save, and refresh the browser."""
