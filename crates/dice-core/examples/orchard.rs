//! First Orchard: can the children pick all the fruit before the raven comes?
#![expect(clippy::print_stdout)]

use dice_core::{Aim, Error, Game, Moves, Roll, Solver};

const WON: usize = 0;
const LOST: usize = 1;
const BASKET: usize = 4;
const RAVEN: usize = 5;

struct Orchard {
    ravens_to_lose: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Garden {
    fruit: [u8; 4],
    ravens: u8,
}

impl Game for Orchard {
    type State = Garden;
    /// The tree to pick from, if any.
    type Move = Option<usize>;

    fn outcomes(&self) -> usize {
        2
    }

    fn start(&self) -> Garden {
        Garden { fruit: [4; 4], ravens: 0 }
    }

    fn outcome(&self, garden: Garden) -> Option<usize> {
        let is_lost = garden.ravens == self.ravens_to_lose;
        (garden.fruit == [0; 4]).then_some(WON).or(is_lost.then_some(LOST))
    }

    fn moves(&self, garden: Garden, roll: Roll) -> Moves<Option<usize>> {
        let has_fruit = |tree: &usize| garden.fruit[*tree] > 0;
        match roll.index() {
            RAVEN => Moves::only(None),
            BASKET => (0..4).filter(has_fruit).map(Some).collect(),
            tree => Moves::only(Some(tree).filter(has_fruit)),
        }
    }

    fn play(&self, mut garden: Garden, roll: Roll, tree: Option<usize>) -> Garden {
        if let Some(tree) = tree {
            garden.fruit[tree] -= 1;
        }
        garden.ravens += u8::from(roll.index() == RAVEN);
        garden
    }
}

fn answer(ravens_to_lose: u8) -> Result<String, Error> {
    let game = Orchard { ravens_to_lose };
    let best = Solver::new(&game).best_reply(&Aim::reach([WON]))?;
    let won = Solver::new(&game).strategies(&[&best]).odds()?.chances[WON];
    Ok(format!("If raven {ravens_to_lose} loses the game, perfect play wins {won:.9}."))
}

fn main() -> Result<(), Error> {
    println!("{}\n{}", answer(5)?, answer(6)?);
    Ok(())
}

#[test]
fn gives_the_known_figures() -> Result<(), Error> {
    assert_eq!(answer(5)?, "If raven 5 loses the game, perfect play wins 0.631357307.");
    assert_eq!(answer(6)?, "If raven 6 loses the game, perfect play wins 0.768496933.");
    dice_core::conformance::check(&Orchard { ravens_to_lose: 5 })
}
