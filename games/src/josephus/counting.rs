//! The Josephus problem.
//!
//! Items stand in a circle. Counting starts at index `start`; `skip` items are passed over and
//! the next is removed; counting goes on from the one after it. Both numbers wrap round the
//! circle, however large they are.

/// The items in the order that they are removed. Takes O(n log n) time.
///
/// ```
/// use wardroom_games::josephus::counting::josephus_permutation;
///
/// assert_eq!(josephus_permutation(&[1, 2, 3], 0, 0), [&1, &2, &3]);
/// let five = [1, 2, 3, 4, 5];
/// assert_eq!(josephus_permutation(&five, 3, 0), [&4, &5, &1, &2, &3]);
/// assert_eq!(josephus_permutation(&five, 0, 3), [&4, &3, &5, &2, &1]);
/// assert_eq!(josephus_permutation(&five, 3, 2), [&1, &4, &3, &5, &2]);
/// let soldiers: Vec<u32> = (1..=41).collect();
/// assert!(josephus_permutation(&soldiers, 0, 2).ends_with(&[&16, &31]));
/// assert!(josephus_permutation::<u32>(&[], 0, 2).is_empty());
/// ```
pub fn josephus_permutation<T>(items: &[T], start: usize, skip: usize) -> Vec<&T> {
    removal_order(items.len(), start, skip).map(|index| &items[index]).collect()
}

/// The order of falling, as indices among `count` items, worked out one at a time.
///
/// ```
/// use wardroom_games::josephus::counting::removal_order;
///
/// assert!(removal_order(5, 3, 2).eq([0, 3, 2, 4, 1]));
/// ```
pub fn removal_order(count: usize, start: usize, skip: usize) -> impl Iterator<Item = usize> {
    let mut standing = Remaining::all(count);
    let mut rank = start;
    let remove_one = move |left: usize| {
        rank = add_round(left, rank % left, skip % left);
        standing.remove(rank)
    };
    (1..=count).rev().map(remove_one)
}

/// The item that is removed last. Takes linear time and constant memory.
///
/// ```
/// use wardroom_games::josephus::counting::survivor;
///
/// assert_eq!(survivor(&[1, 2, 3], 0, 0), Some(&3));
/// let five = [1, 2, 3, 4, 5];
/// assert_eq!(survivor(&five, 3, 0), Some(&3));
/// assert_eq!(survivor(&five, 0, 3), Some(&1));
/// assert_eq!(survivor(&five, 3, 2), Some(&2));
/// assert_eq!(survivor::<u32>(&[], 0, 2), None);
/// ```
pub fn survivor<T>(items: &[T], start: usize, skip: usize) -> Option<&T> {
    items.get(survivor_index(items.len(), start, skip)?)
}

/// The index of the [`survivor`] among `count` items.
///
/// ```
/// use wardroom_games::josephus::counting::survivor_index;
///
/// assert_eq!(survivor_index(41, 0, 2), Some(30));
/// assert_eq!(survivor_index(0, 0, 2), None);
/// ```
pub fn survivor_index(count: usize, start: usize, skip: usize) -> Option<usize> {
    let start = start.checked_rem(count)?;
    // The recurrence: in a circle one larger, the survivor is skip + 1 places further on.
    let grow = |index: usize, size: usize| add_round(size, index + 1, skip % size);
    Some(add_round(count, (2..=count).fold(0, grow), start))
}

/// `(a + b) % size` without overflow, for `a` and `b` below `size`.
fn add_round(size: usize, a: usize, b: usize) -> usize {
    a.checked_sub(size - b).unwrap_or_else(|| a + b)
}

/// Who is still standing, as a Fenwick tree: node `n`, from 1, counts the `lowest_bit(n)`
/// places that end at place `n`.
struct Remaining(Vec<usize>);

impl Remaining {
    fn all(count: usize) -> Self {
        Self((1..=count).map(|node| 1 << node.trailing_zeros()).collect())
    }

    /// Removes the one with `rank` others standing before it, and returns its index.
    fn remove(&mut self, mut rank: usize) -> usize {
        let mut passed = 0;
        for span in (0..=self.0.len().ilog2()).rev().map(|level| 1 << level) {
            match self.0.get_mut(passed + span - 1) {
                Some(within) if *within <= rank => (passed, rank) = (passed + span, rank - *within),
                Some(within) => *within -= 1,
                None => {}
            }
        }
        passed
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn any_number() -> impl Strategy<Value = usize> {
        prop_oneof![0..100usize, usize::MAX - 100..=usize::MAX, any::<usize>()]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn all_three_agree_with_counting_by_hand(count in 0..70usize, start in any_number(), skip in any_number()) {
            let items: Vec<usize> = (0..count).collect();
            let (mut circle, mut at) = (items.iter().collect::<Vec<_>>(), start as u128);
            let mut by_hand = Vec::new();
            while !circle.is_empty() {
                at = (at + skip as u128) % circle.len() as u128;
                by_hand.push(circle.remove(at as usize));
            }
            prop_assert_eq!(survivor(&items, start, skip), by_hand.last().copied());
            prop_assert_eq!(survivor_index(count, start, skip), by_hand.last().map(|&&index| index));
            prop_assert_eq!(josephus_permutation(&items, start, skip), by_hand);
        }
    }
}
