//! The 19 tiles of the standard board, as a catanlog numbers them, and their corners.

pub(super) const TILES: usize = 19;

const ROWS: [&[u8]; 5] =
    [&[1, 12, 11], &[2, 13, 18, 10], &[3, 14, 19, 17, 9], &[4, 15, 16, 8], &[5, 6, 7]];

/// From a tile's centre, in half widths to the east and quarter heights to the south.
const CORNERS: [(&str, i8, i8); 6] =
    [("n", 0, -2), ("ne", 1, -1), ("se", 1, 1), ("s", 0, 2), ("sw", -1, 1), ("nw", -1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile(u8);

/// A point where up to three tiles meet. It is the same whichever of them names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Corner(i8, i8);

impl Tile {
    pub fn new(number: u64) -> Option<Self> {
        (1..=TILES as u64).contains(&number).then_some(Self(number as u8))
    }

    /// Its place in the header's list of numbers.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    pub fn corners(self) -> impl Iterator<Item = Corner> {
        CORNERS.iter().filter_map(move |(direction, ..)| self.corner(direction))
    }

    /// `direction` is in lower case.
    pub fn corner(self, direction: &str) -> Option<Corner> {
        let (_, east, south) = CORNERS.iter().find(|(name, ..)| *name == direction)?;
        let (_, x, y) = centres().find(|&(tile, ..)| tile == self)?;
        Some(Corner(x + east, y + south))
    }
}

impl Corner {
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let touches =
            move |x, y| CORNERS.iter().any(|(_, east, south)| Self(x + east, y + south) == self);
        centres().filter(move |&(_, x, y)| touches(x, y)).map(|(tile, ..)| tile)
    }
}

fn centres() -> impl Iterator<Item = (Tile, i8, i8)> {
    (0..).zip(ROWS).flat_map(|(row, tiles)| {
        let indent = 5 - tiles.len() as i8;
        (0..).zip(tiles).map(move |(column, &tile)| (Tile(tile), indent + 2 * column, 3 * row))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_island_has_54_corners_and_18_touch_one_tile() {
        let corners: BTreeSet<_> = centres().flat_map(|(tile, ..)| tile.corners()).collect();
        let touching = |tiles| corners.iter().filter(|c| c.tiles().count() == tiles).count();
        assert_eq!([1, 2, 3].map(touching), [18, 12, 24]);
        assert!(Tile(19).corner("n").unwrap().tiles().eq([13, 18, 19].map(Tile)));
    }
}
