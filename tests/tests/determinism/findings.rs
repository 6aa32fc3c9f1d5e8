//! What the fuzzers and the soak run have found.
