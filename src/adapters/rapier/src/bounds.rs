//! A short-lived index of colliders by their bounds.

use rapier3d::parry::partitioning::Bvh;
use rapier3d::prelude::*;

/// Up to this many, scanning a list costs less than building a tree.
const FEW: usize = 32;

/// Holds colliders' slots, each once. The first few are in a list, and the rest in a tree.
#[derive(Default, Clone)]
pub struct BoundsIndex {
    slots: Vec<u32>,
    /// The bounds of the first of `slots`.
    few: Vec<Aabb>,
    rest: Bvh,
}

impl BoundsIndex {
    fn place_among_few(&self, slot: u32) -> Option<usize> {
        self.slots.iter().take(FEW).position(|&it| it == slot)
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn contains(&self, slot: u32) -> bool {
        self.place_among_few(slot).is_some() || self.rest.leaf_node(slot).is_some()
    }

    /// Adds the collider, or replaces its bounds.
    pub fn set(&mut self, collider: ColliderHandle, bounds: Aabb) {
        let slot = collider.into_raw_parts().0;
        if let Some(place) = self.place_among_few(slot) {
            self.few[place] = bounds;
            return;
        }
        match self.rest.leaf_node(slot) {
            Some(_) => self.rest.remove(slot),
            None => self.slots.push(slot),
        }
        match self.few.len() < FEW {
            true => self.few.push(bounds),
            false => self.rest.insert(bounds, slot),
        }
    }

    /// Visits the slots whose bounds are `near`, in an order that the calls so far fix.
    pub fn each(&self, near: &impl Fn(&Aabb) -> bool, mut visit: impl FnMut(u32)) {
        for (bounds, &slot) in self.few.iter().zip(&self.slots) {
            if near(bounds) {
                visit(slot);
            }
        }
        if self.slots.len() > FEW {
            self.rest.leaves(|node| near(&node.aabb())).for_each(visit);
        }
    }

    pub fn clear(&mut self) {
        if self.slots.len() > FEW {
            *self = BoundsIndex::default(); // So that clones do not copy a large, empty tree.
        }
        self.slots.clear();
        self.few.clear();
    }
}
