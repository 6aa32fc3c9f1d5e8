//! A list that is held in place while it has no more than `N` items.
//!
//! With the `alloc` feature a longer one moves to the heap. So a game that keeps to the default sizes never allocates,
//! and pays nothing for the larger ones that another game can choose.

#[cfg(feature = "alloc")]
pub(crate) type Few<T, const N: usize> = smallvec::SmallVec<[T; N]>;
#[cfg(not(feature = "alloc"))]
pub(crate) type Few<T, const N: usize> = heapless::Vec<T, N, u16>;

/// Whether a [`Few`] can have more than `N` items.
pub(crate) const CAN_GROW: bool = cfg!(feature = "alloc");

/// As a constant, it leaves no copies on the stack of an unoptimised build.
pub(crate) const fn empty<T, const N: usize>() -> Few<T, N> {
    #[cfg(feature = "alloc")]
    return Few::new_const();
    #[cfg(not(feature = "alloc"))]
    return Few::new();
}

/// Adds an item, if there is room. It is much quicker than `extend`.
#[inline]
#[allow(clippy::let_unit_value, reason = "only a list that cannot grow has a result")]
pub(crate) fn push<T, const N: usize>(list: &mut Few<T, N>, item: T) {
    _ = list.push(item);
}

/// This many zeros, if there is room.
#[inline]
pub(crate) fn zeros<const N: usize>(length: usize) -> Few<u8, N> {
    #[cfg(feature = "alloc")]
    return Few::from_elem(0, length);
    #[cfg(not(feature = "alloc"))]
    {
        let mut zeros = Few::from_array([0; N]);
        zeros.truncate(length);
        zeros
    }
}
