//! What goes wrong in the background, kept until someone can be told.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::lock;

/// Beyond this many unread, the oldest goes.
const KEPT: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Warnings(Arc<Mutex<VecDeque<String>>>);

impl Warnings {
    pub(crate) fn push(&self, warning: String) {
        let mut unread = lock(&self.0);
        if unread.len() == KEPT {
            unread.pop_front();
        }
        unread.push_back(warning);
    }

    pub(crate) fn take(&self) -> Option<String> {
        lock(&self.0).pop_front()
    }
}
