//! Drawing in pixels, in a theme's inks. This is the only file that draws with plotters.

use plotters::coord::Shift;
use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::legible_on;
use super::text::{Font, printable};
use super::{Ink, Mark, Shape, Theme};

/// What plotters writes on every element, and is taken out again. The root names the font, and
/// text is placed by its baseline because a `dy` moves only one letter of an Arabic name.
const UNWANTED: [&str; 3] = [r#" opacity="1""#, r#" font-family="sans-serif""#, r#" dy="0.76em""#];
/// Plotters divides a font's size by this on its way into an SVG.
const PLOTTERS_FONT_SCALE: f64 = 1.24;
const INFALLIBLE: &str = "drawing into a string can't fail";

pub(super) type Pixel = (i32, i32);

/// Which way a bar grows.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Right,
    Up,
}

pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub theme: Theme,
    pub width: i32,
}

impl Canvas<'_> {
    /// The SVG elements that `paint` draws, and what it returns.
    pub fn record<T>(width: i32, theme: Theme, paint: impl FnOnce(&Canvas) -> T) -> (String, T) {
        let mut svg = String::new();
        // How tall a drawing is comes out as it is drawn, so the picture writes its own root.
        let area = SVGBackend::with_string(&mut svg, (width as u32, 1 << 24)).into_drawing_area();
        let painted = paint(&Canvas { area, theme, width });
        let elements = svg.split_once('\n').and_then(|(_, rest)| rest.strip_suffix("</svg>\n"));
        let elements = elements.unwrap_or_default().to_owned();
        (UNWANTED.iter().fold(elements, |svg, attribute| svg.replace(attribute, "")), painted)
    }

    /// One line of text, whose middle is at the height of `at`.
    pub fn text(&self, text: &str, at: Pixel, align: HPos, font: Font, ink: Ink) {
        self.lettering(text, at, align, font, self.theme.colour(ink));
    }

    /// Text in the middle of a filled box, if it fits.
    pub fn text_on(&self, text: &str, [from, to]: [Pixel; 2], fill: RGBColor) {
        if Font::SMALL.width(text) + 4 <= (to.0 - from.0).abs() {
            let middle = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
            self.lettering(text, middle, HPos::Center, Font::SMALL, legible_on(fill));
        }
    }

    /// Wrapped text from `top` down. Returns where it ends.
    pub fn paragraph(&self, text: &str, top: i32, font: Font, ink: Ink) -> i32 {
        font.wrap(text, self.width).iter().fold(top, |top, line| {
            self.text(line, (0, top + font.line_height() / 2), HPos::Left, font, ink);
            top + font.line_height()
        })
    }

    fn lettering(&self, text: &str, (x, y): Pixel, align: HPos, font: Font, colour: RGBColor) {
        if text.is_empty() {
            return;
        }
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let size = f64::from(font.size) * PLOTTERS_FONT_SCALE;
        let face = FontDesc::new(FontFamily::SansSerif, size, weight);
        let style = face.color(&colour).pos(Pos::new(align, VPos::Top));
        let baseline = y + (font.size + 1) / 3;
        self.area.draw_text(&printable(text), &style, (x, baseline)).expect(INFALLIBLE);
    }

    pub fn fill(&self, corners: [Pixel; 2], colour: RGBColor) {
        self.draw(&Rectangle::new(corners, colour.filled()));
    }

    pub fn line(&self, points: impl Into<Vec<Pixel>>, ink: Ink, width: u32) {
        self.draw(&PathElement::new(points, self.theme.colour(ink).stroke_width(width)));
    }

    pub fn baseline(&self, ends: [Pixel; 2]) {
        self.draw(&DashedPathElement::new(ends, 6, 4, self.theme.colour(Ink::Text)));
    }

    /// A stroke across a bar, edged with paper so that it shows on any ink.
    pub fn expected(&self, ends: [Pixel; 2]) {
        self.line(ends, Ink::Paper, 4);
        self.line(ends, Ink::Text, 2);
    }

    /// A whisker with a cap at each end.
    pub fn interval(&self, ends: [Pixel; 2], direction: Direction) {
        let [from, to] = ends.map(|(x, y)| match direction {
            Direction::Right => [(x, y - 5), (x, y + 5), (x, y)],
            Direction::Up => [(x - 5, y), (x + 5, y), (x, y)],
        });
        self.line([from[0], from[1], from[2], to[2], to[1], to[0]], Ink::Paper, 4);
        self.line([from[0], from[1], from[2], to[2], to[1], to[0]], Ink::Text, 2);
    }

    pub fn pin(&self, (x, y): Pixel, shape: Shape, ink: Ink) {
        let (colour, paper) = (self.theme.colour(ink), self.theme.colour(Ink::Paper));
        let polygon = |corners: &[Pixel]| {
            let outline: Vec<Pixel> = corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
            self.draw(&PathElement::new([&outline, &outline[..1]].concat(), paper.stroke_width(2)));
            self.draw(&Polygon::new(outline, colour));
        };
        match shape {
            Shape::Dot => self.draw(&Circle::new((x, y), 3, colour.filled())),
            Shape::Ring => self.draw(&Circle::new((x, y), 7, colour.stroke_width(3))),
            Shape::Diamond => polygon(&[(0, -7), (7, 0), (0, 7), (-7, 0)]),
            Shape::Triangle => polygon(&[(0, -7), (6, 4), (-6, 4)]),
        }
    }

    /// A legend's sample of a mark, 16 pixels wide around `(x, y)`.
    pub fn sample(&self, mark: Mark, (x, y): Pixel, direction: Direction) {
        let (level, upright) = ([(x - 8, y), (x + 8, y)], [(x, y - 7), (x, y + 7)]);
        match (mark, direction) {
            (Mark::Fill(ink), _) => {
                self.fill([(x - 7, y - 6), (x + 7, y + 6)], self.theme.colour(ink));
            }
            (Mark::Pin(shape, ink), _) => self.pin((x, y), shape, ink),
            (Mark::Interval, _) => self.interval([(x - 7, y), (x + 7, y)], Direction::Right),
            (Mark::Expected, Direction::Right) => self.expected(upright),
            (Mark::Expected, Direction::Up) => self.expected(level),
            (Mark::Baseline, Direction::Right) => self.baseline([(x, y - 8), (x, y + 8)]),
            (Mark::Baseline, Direction::Up) => self.baseline(level),
        }
    }
}

impl<'a> Canvas<'a> {
    fn draw<E: Drawable<SVGBackend<'a>>>(&self, element: &E)
    where
        for<'e> &'e E: PointCollection<'e, Pixel>,
    {
        self.area.draw(element).expect(INFALLIBLE);
    }
}
