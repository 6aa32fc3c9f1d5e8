//! Most of the speed comes from proving cheaply that some work can be skipped. Each such proof goes through here, so
//! that a test can play the same matches with none of them and demand the same bits.

/// Whether to take a shortcut that `is_safe` says would change nothing.
#[inline(always)]
pub(crate) fn shortcut(is_safe: bool) -> bool {
    #[cfg(test)]
    let is_safe = is_safe && !tests::ARE_FORBIDDEN.get();
    is_safe
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    std::thread_local!(pub(super) static ARE_FORBIDDEN: Cell<bool> = const { Cell::new(false) });
}
