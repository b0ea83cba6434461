//! The fold from frames to the plain answer that an OpenAI client or a terminal shows.
