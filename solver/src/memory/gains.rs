//! What it is worth to arrive at some stones with some memory.
//!
//! That is a *gain*. All positions of a row have the same waiter, so the gains that they need make a row themselves.

/// A way to hold the gains of one row.
pub(super) trait Gains: Send + Sync {
    /// The new gains of one column. Whatever has no fixed size is attached to them as bytes.
    type News: Copy + Send + Sync;
    /// Says which gains of the row some news has changed.
    type Change: Send + Sync;

    /// The most changes that are worth a list. With more, all positions may as well be judged.
    fn most_changes(&self) -> usize;

    /// Asks for the memory of three columns whose news is to come, of which the last comes first.
    fn prefetch(upcoming: [(&Self, usize); 3]);

    /// Takes in the `news` of a column.
    fn receive(&mut self, column: usize, news: Self::News, attached: &[u8]) -> Option<Self::Change>;
}

/// The gains that have changed since the positions of their row were last judged.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Changes<C> {
    Few(Vec<C>),
    /// More than the [most](Gains::most_changes) that are listed.
    Many,
}

impl<C> Default for Changes<C> {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl<C> Changes<C> {
    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Few(changes) if changes.is_empty())
    }
}

/// The gains of one row, and their changes.
pub(super) struct GainRow<G: Gains> {
    pub(super) gains: G,
    pub(super) changes: Changes<G::Change>,
}

impl<G: Gains> GainRow<G> {
    /// Takes in the `news` of a column, and notes what that changes.
    #[inline(always)]
    pub(super) fn update(&mut self, column: usize, news: G::News, attached: &[u8]) {
        if let Some(change) = self.gains.receive(column, news, attached)
            && let Changes::Few(changes) = &mut self.changes
        {
            changes.push(change);
            if changes.len() > self.gains.most_changes() {
                self.changes = Changes::Many;
            }
        }
    }
}
