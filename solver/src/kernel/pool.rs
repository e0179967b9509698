//! Large buffers, kept for reuse: fresh pages cost as much as a pass over them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::buffer::{Buffer, Map, Recycler};
use crate::error::Error;

/// Memory of this size or more comes from the [`Pool`]. Layers that need less are solved side by side.
pub(crate) const LARGE: usize = 16 << 20;

/// Drops one buffer that is merely worth keeping, and tells whether there was one.
pub(crate) type Evict = dyn Fn() -> bool + Send + Sync;

/// Maps that all have one capacity. Each takes only as much memory as its largest buffer has used.
pub(crate) struct Pool {
    capacity: usize,
    /// The memory that the maps may take. Only buffers that are really needed go beyond it.
    limit: usize,
    evict: Box<Evict>,
    maps: Arc<Maps>,
}

#[derive(Default)]
struct Maps(Mutex<FreeList>);

#[derive(Default)]
struct FreeList {
    idle: Vec<Map>,
    /// The memory that all maps take, idle or not.
    resident: usize,
}

impl Maps {
    fn lock(&self) -> MutexGuard<'_, FreeList> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recycler for Maps {
    fn take_back(&self, map: Map) {
        self.lock().idle.push(map);
    }
}

impl FreeList {
    /// Takes out the smallest idle map that has used this many bytes before, or else the largest.
    fn best_fit(&mut self, bytes: usize) -> Option<Map> {
        self.idle.sort_by_key(Map::resident);
        let smaller = self.idle.partition_point(|map| map.resident() < bytes);
        let last = self.idle.len().checked_sub(1)?;
        Some(self.idle.remove(smaller.min(last)))
    }

    /// Gives the largest idle map back to the system, and tells whether there was one.
    fn free_one(&mut self) -> bool {
        let Some(map) = self.best_fit(usize::MAX) else { return false };
        self.resident -= map.resident();
        true
    }
}

impl Pool {
    pub(crate) fn new(capacity: usize, limit: usize, evict: Box<Evict>) -> Self {
        Self { capacity, limit, evict, maps: Arc::default() }
    }

    /// A pool whose buffers all come straight from the system.
    pub(crate) fn without_reuse() -> Self {
        Self::new(0, 0, Box::new(|| false))
    }

    /// A buffer of this many bytes, which must be whole strips.
    pub(crate) fn take(&self, bytes: usize) -> Result<Buffer, Error> {
        if bytes < LARGE || bytes > self.capacity {
            return Buffer::new(bytes);
        }
        let mut may_evict = true;
        loop {
            let mut free_list = self.maps.lock();
            let idle = free_list.best_fit(bytes);
            let growth = bytes.saturating_sub(idle.as_ref().map_or(0, Map::resident));
            while free_list.resident + growth > self.limit && free_list.free_one() {}
            if growth == 0 || free_list.resident + growth <= self.limit || !may_evict {
                let map = idle.map_or_else(|| Map::new(self.capacity), Ok)?;
                free_list.resident += growth;
                return Ok(Buffer::in_map(map, bytes, Some(self.maps.clone())));
            }
            free_list.idle.extend(idle);
            // The buffer that is evicted comes back to the free list, which must not be locked then.
            drop(free_list);
            may_evict = (self.evict)();
        }
    }

    /// Gives the idle maps back to the system.
    pub(crate) fn release(&self) {
        let mut free_list = self.maps.lock();
        while free_list.free_one() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buffers_are_evicted_only_to_stay_within_the_limit() {
        let spare = Arc::new(Mutex::new(Vec::new()));
        let evicted_from = Arc::clone(&spare);
        let pool = Pool::new(2 * LARGE, 4 * LARGE, Box::new(move || evicted_from.lock().unwrap().pop().is_some()));
        let state = || (spare.lock().unwrap().len(), pool.maps.lock().resident / LARGE);
        for _ in 0..3 {
            let buffer = pool.take(LARGE).unwrap();
            spare.lock().unwrap().push(buffer);
        }
        assert_eq!(state(), (3, 3));
        let first = pool.take(2 * LARGE).unwrap();
        assert_eq!(state(), (2, 4));
        let second = pool.take(2 * LARGE).unwrap();
        assert_eq!(state(), (0, 4));
        let beyond_the_limit = pool.take(LARGE).unwrap();
        assert_eq!(state(), (0, 5));
        drop((first, second, beyond_the_limit));
        pool.release();
        assert_eq!(state(), (0, 0));
    }
}
