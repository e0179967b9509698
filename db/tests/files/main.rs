//! What the reader makes of files that are sound, damaged, forged, or changed under it.

mod batches;
mod changes;
mod damage;
mod mutation;
mod sources;
mod specimen;
mod tiny;
