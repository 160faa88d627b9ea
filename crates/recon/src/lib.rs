//! Reconstructions: steps, suggestions and pictures.
