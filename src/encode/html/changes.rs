//! Delta coding for the player's data.

use serde::Serialize;

/// Whole numbers, each as its change from the one before, which compresses far better.
#[derive(Serialize)]
pub(super) struct Changes(Vec<i64>);

impl FromIterator<i64> for Changes {
    fn from_iter<Values: IntoIterator<Item = i64>>(values: Values) -> Self {
        let mut before = 0;
        Self(
            values.into_iter().map(|value| value - std::mem::replace(&mut before, value)).collect(),
        )
    }
}
