//! Finds a position's number by its hash, in one array with linear probing.
//!
//! A search mostly waits for memory. `hashbrown` keeps its tags apart from its entries, so a look-up
//! there waits once more, and a large search takes about a tenth longer.

use super::Spent;

/// An entry is 0 if it is free. Else its low bits hold a number plus 1, and the rest are a tag: bits
/// of the hash that tell most other positions apart unread.
pub(super) struct Index(Vec<u32>);

/// Where a position that was not found belongs.
pub(super) struct Vacancy {
    slot: usize,
    tag: u32,
}

impl Index {
    pub fn new() -> Self {
        Self(vec![0])
    }

    /// Makes `room` for so many numbers. If that takes a new array, it is filled from the `hashes`
    /// of all numbers so far, so that two are never held at once.
    pub fn reserve(&mut self, room: usize, hashes: impl Iterator<Item = u64>) -> Result<(), Spent> {
        let slots = (room + room / 2 + 1).next_power_of_two();
        if self.0.len() < slots {
            *self = Self::new();
            self.0.try_reserve_exact(slots - 1).map_err(|_| Spent)?;
            self.0.resize(slots, 0);
            for (hash, number) in hashes.zip(0..) {
                if let Err(vacancy) = self.find(hash, |_| false) {
                    self.fill(vacancy, number);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let low_bits = self.0.len() - 1;
        let (mut slot, tag) = (hash as usize & low_bits, (hash >> 32) as u32 & !(low_bits as u32));
        while self.0[slot] != 0 {
            // Under another tag, high bits are left over.
            let number = (self.0[slot] ^ tag) - 1;
            if (number as usize) < low_bits && is_wanted(number) {
                return Ok(number);
            }
            slot = (slot + 1) & low_bits;
        }
        Err(Vacancy { slot, tag })
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy { slot, tag }: Vacancy, number: u32) {
        self.0[slot] = tag | (number + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_through_collisions_and_growth() {
        // All start at the last slot, and there are only three tags.
        let hash_of = |number: u32| u64::from(number % 3) << 62 | u64::from(u32::MAX);
        let mut index = Index::new();
        for next in 0..200 {
            assert!(index.reserve(next as usize + 1, (0..next).map(hash_of)).is_ok());
            let find = |number| index.find(hash_of(number), |found| found == number);
            assert!((0..next).all(|number| find(number).ok() == Some(number)));
            let vacancy = find(next).unwrap_err();
            index.fill(vacancy, next);
        }
    }
}
