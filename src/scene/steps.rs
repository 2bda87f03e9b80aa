//! A puzzle's steps as a table. It travels with the scene, but is no part of the picture.

use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

/// Takes one row of a table.
pub type RowSink<'a> = &'a mut dyn FnMut(&[&dyn Display]) -> io::Result<()>;
type Rows = dyn Fn(RowSink) -> io::Result<()> + Send + Sync;

/// What a `.csv` file holds. The rows are made only if it is written.
#[derive(Clone)]
pub struct StepTable {
    pub(crate) header: Vec<&'static str>,
    pub(crate) rows: Arc<Rows>,
}

impl StepTable {
    /// A table under `header`, for which `rows` gives each row in turn to its argument.
    pub fn new(
        header: &[&'static str],
        rows: impl Fn(RowSink) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { header: header.to_vec(), rows: Arc::new(rows) }
    }
}

impl fmt::Debug for StepTable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("StepTable").field(&self.header).finish()
    }
}
