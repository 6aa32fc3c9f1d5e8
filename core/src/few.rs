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
