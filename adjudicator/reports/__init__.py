"""Views and events to text and HTML, through the templates."""
