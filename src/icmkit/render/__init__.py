"""Reports as text, HTML, files, frames and plots. Renderers know column types, never features."""
