//! The names of numbered frames.

use std::path::{Path, PathBuf};

/// A file name with `%d` or `%04d` in it.
pub(crate) struct FramePattern<'a> {
    pub path: &'a Path,
    prefix: &'a str,
    digit_count: usize,
    suffix: &'a str,
}

impl<'a> FramePattern<'a> {
    /// A letter after the `d` makes it a plain name, as in `50%done.png`.
    pub fn from_path(path: &'a Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(start, _)| {
            let (digits, suffix) = name[start + 1..].split_once('d')?;
            let is_pattern = digits.len() <= 2
                && digits.bytes().all(|byte| byte.is_ascii_digit())
                && !suffix.starts_with(char::is_alphabetic);
            let digit_count = digits.parse().unwrap_or(0);
            is_pattern.then(|| Self { path, prefix: &name[..start], digit_count, suffix })
        })
    }

    pub fn get_frame_path(&self, number: usize) -> PathBuf {
        let Self { prefix, digit_count, suffix, .. } = *self;
        self.path.with_file_name(format!("{prefix}{number:0digit_count$}{suffix}"))
    }

    /// The number of the frame that has `file_name`.
    pub fn parse_frame_number(&self, file_name: &str) -> Option<usize> {
        let number =
            file_name.strip_prefix(self.prefix)?.strip_suffix(self.suffix)?.parse().ok()?;
        self.get_frame_path(number).ends_with(file_name).then_some(number)
    }

    /// The pattern in the form that its frames store.
    pub fn to_canonical_name(&self) -> String {
        format!("{}%0{}d{}", self.prefix, self.digit_count.max(1), self.suffix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_pattern_numbers_frames() {
        let get_seventh =
            |name: &str| FramePattern::from_path(Path::new(name)).map(|it| it.get_frame_path(7));
        assert_eq!(get_seventh("a/%04d.png"), Some("a/0007.png".into()));
        assert_eq!(get_seventh("5%-f%d.png"), Some("5%-f7.png".into()));
        assert_eq!(
            ["100%.png", "50%done.png", "my%20dog.png", "%d/x.png"].map(get_seventh),
            [None, None, None, None]
        );
    }
}
