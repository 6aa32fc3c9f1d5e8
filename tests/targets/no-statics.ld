ASSERT(SIZEOF(.data) == 0, "the RAM figure counts only the stack, so there can be no mutable statics")
