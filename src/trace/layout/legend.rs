//! The user's own colors and names for labels.

use std::str::FromStr;

use crate::error::{Error, Result, invalid, quoted};
use crate::scene::Color;
use crate::scene::colormap::split_colors;
use crate::trace::parse::text::format_caption;

/// How one label or mark looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendRule {
    /// The label, or the name of a mark.
    pub label: String,
    /// `None` makes it empty.
    pub color: Option<Color>,
    /// Its name in the drawn legend, if it is to be there.
    pub name: Option<String>,
}

/// Rules for some labels. Parses from `#=gray,o=gold:frontier,0=none`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(pub Vec<LegendRule>);

impl Legend {
    /// The color of the last rule for `label`, if there is a rule.
    pub(super) fn find_color(&self, label: &str) -> Option<Option<Color>> {
        self.0.iter().rev().find(|rule| rule.label == label).map(|rule| rule.color)
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut rules, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            // A label has at least one character, and that may be a comma or an equals sign.
            let end = rest[first.len_utf8()..].find('=').map(|offset| offset + first.len_utf8());
            let end = end
                .ok_or_else(|| invalid!("{} is no LABEL=COLOR, such as '#=gray'", quoted(rest)))?;
            let (label, value) =
                (&rest[..end], split_colors(&rest[end + 1..]).next().unwrap_or(""));
            let (color, name) =
                value.split_once(':').map_or((value, None), |(color, name)| (color, Some(name)));
            rules.push(LegendRule {
                label: Some(label.trim()).filter(|label| !label.is_empty()).unwrap_or(" ").into(),
                color: Some(color.trim())
                    .filter(|&color| color != "none")
                    .map(str::parse)
                    .transpose()?,
                name: name.map(format_caption).filter(|name| !name.is_empty()),
            });
            rest = rest.get(end + value.len() + 2..).unwrap_or("");
        }
        Ok(Self(rules))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_label_and_any_color_can_be_named() {
        let Legend(rules) = "#=rgb(1, 2, 3):a wall, 10=none,,=red,==blue, =none".parse().unwrap();
        let expected = [
            ("#", Some(0x010203)),
            ("10", None),
            (",", Some(0xff0000)),
            ("=", Some(0x0000ff)),
            (" ", None),
        ];
        let actual = rules.iter().map(|rule| (rule.label.as_str(), rule.color));
        assert_eq!(
            Vec::from_iter(actual),
            expected.map(|(label, color)| (label, color.map(Color::hex)))
        );
        assert_eq!(rules[0].name.as_deref(), Some("a wall"));
        assert!("#".parse::<Legend>().is_err() && "#=blurple".parse::<Legend>().is_err());
    }
}
