//! Property tests of the maths against wide integers and floats.
