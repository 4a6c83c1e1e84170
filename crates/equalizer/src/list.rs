//! A short list that lives inside its owner, so that copying a state allocates nothing.

use std::ops::{Deref, DerefMut};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Up to `N` items. It reads as a slice, and is an array in JSON.
#[derive(Debug, Clone, Copy)]
pub struct List<T, const N: usize> {
    items: [T; N],
    len: u8,
}

impl<T: Copy + Default, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self { items: [T::default(); N], len: 0 }
    }
}

impl<T: Copy, const N: usize> List<T, N> {
    /// Reading the file has made sure that there is room.
    pub(crate) fn push(&mut self, item: T) {
        self.items[usize::from(self.len)] = item;
        self.len += 1;
    }

    /// Takes an item out, and fills its place with the last.
    pub(crate) fn swap_remove(&mut self, index: usize) -> T {
        self.len -= 1;
        let last = self.items[usize::from(self.len)];
        std::mem::replace(&mut self.items[index], last)
    }

    /// Takes an item out, and keeps the order of the rest.
    pub(crate) fn remove(&mut self, index: usize) -> T {
        let item = self.items[index];
        self.len -= 1;
        // Over all places, because a loop of a fixed length is not mispredicted.
        for at in 0..N - 1 {
            self.items[at] = self.items[at + usize::from(at >= index)];
        }
        item
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    pub(crate) fn append(&mut self, items: &[T]) {
        items.iter().for_each(|&item| self.push(item));
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len)]
    }
}

impl<T, const N: usize> DerefMut for List<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..usize::from(self.len)]
    }
}

impl<T: PartialEq, const N: usize> PartialEq for List<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for List<T, N> {
    /// Items beyond the first `N` are left out.
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().take(N).for_each(|item| list.push(item));
        list
    }
}

impl<T: Serialize, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de> + Copy + Default, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::<T>::deserialize(deserializer)?;
        if items.len() > N {
            return Err(D::Error::custom(format!("a list has {} items, and holds at most {N}", items.len())));
        }
        Ok(items.into_iter().collect())
    }
}
