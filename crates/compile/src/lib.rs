//! TypeScript to a module graph with source maps.
