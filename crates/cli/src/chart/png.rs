//! A picture as PNG: its SVG, rendered with the embedded font.

use std::collections::BTreeSet;
use std::sync::{Arc, Once};

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontResolver, Group, Node, Tree, fontdb};

use super::text::font_files;
use super::{Picture, Size, Theme};

/// Pixels for each of the SVG's, so that text stays sharp on a phone.
const SHARPNESS: f32 = 2.0;
/// A sheet of very many players is drawn smaller rather than fill the memory.
const MOST_PIXELS_TALL: f32 = 16_000.0;

pub struct Png {
    pub bytes: Vec<u8>,
    /// The letters that no font had, which are drawn as boxes.
    pub missing: BTreeSet<String>,
}

impl Picture {
    pub fn png(&self, theme: Theme) -> Result<Png> {
        let tree = typeset(&self.svg(theme, Size::Desktop), with_system_fonts())?;
        let scale = SHARPNESS.min(MOST_PIXELS_TALL / tree.size().height());
        let size = tree.size().to_int_size().scale_by(scale);
        let pixmap = size.and_then(|size| Pixmap::new(size.width(), size.height()));
        let mut pixmap = pixmap.context("the chart is too large for a PNG")?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(Png { bytes: pixmap.encode_png()?, missing: missing_letters(&tree) })
    }
}

pub(super) fn typeset(svg: &str, font_resolver: FontResolver) -> Result<Tree> {
    let mut options = usvg::Options { font_resolver, ..usvg::Options::default() };
    for file in font_files() {
        options.fontdb_mut().load_font_source(fontdb::Source::Binary(Arc::new(file)));
    }
    Ok(Tree::from_str(svg, &options)?)
}

/// Looks at the system's fonts only when a name has a letter that the embedded font lacks.
fn with_system_fonts() -> FontResolver<'static> {
    let (loaded, search) = (Once::new(), FontResolver::default_fallback_selector());
    FontResolver {
        select_fallback: Box::new(move |letter, tried, fonts| {
            loaded.call_once(|| Arc::make_mut(fonts).load_system_fonts());
            search(letter, tried, fonts)
        }),
        ..FontResolver::default()
    }
}

pub(super) fn missing_letters(tree: &Tree) -> BTreeSet<String> {
    let spans = texts(tree.root()).into_iter().flat_map(usvg::Text::layouted);
    let glyphs = spans.flat_map(|span| &span.positioned_glyphs);
    glyphs.filter(|glyph| glyph.id.0 == 0).map(|glyph| glyph.text.clone()).collect()
}

pub(super) fn texts(group: &Group) -> Vec<&usvg::Text> {
    let found = group.children().iter().flat_map(|node| match node {
        Node::Group(group) => texts(group),
        Node::Text(text) => vec![&**text],
        Node::Path(_) | Node::Image(_) => Vec::new(),
    });
    found.collect()
}
