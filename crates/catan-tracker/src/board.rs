//! Who holds what and where the robber is, and so which entries can come next.

use crate::words::{excerpt, looks_numeric};
use crate::{Entry, Refusal, Total, limits};

/// A file may hold entries that can't be typed, because the original tracker counted them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    Typed,
    Filed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seat {
    pub name: String,
    pub holdings: [u8; 11],
    /// A file may block a holding before it is built, so these can outnumber the holdings.
    pub blocks: [u16; 11],
}

impl Seat {
    pub fn held(&self, number: Total) -> u8 {
        self.holdings[number.index()]
    }

    pub fn blocked(&self, number: Total) -> u8 {
        self.blocks[number.index()].min(self.held(number).into()) as u8
    }

    fn must_hold(&self, number: Total, needed: usize) -> Result<(), Refusal> {
        let held = self.held(number);
        let lacks = || Refusal::LacksHolding { player: self.name.clone(), number, held };
        if needed > held.into() { Err(lacks()) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Board {
    pub seats: Vec<Seat>,
    /// Where `m` last sent the robber, who may block nobody there.
    pub robber: Option<Total>,
    started: bool,
}

impl Board {
    /// The board after entries that are known to fit.
    pub fn after<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut board = Self::default();
        entries.into_iter().for_each(|entry| board.apply(entry));
        board
    }

    /// The player whom a typist means: by the exact name, in any case, or by its start.
    pub fn resolve(&self, typed: &str) -> Result<&str, Refusal> {
        let lower = typed.to_lowercase();
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|name| name == typed, &|name| name.to_lowercase() == lower, &|name| {
                !typed.is_empty() && name.to_lowercase().starts_with(&lower)
            }];
        for test in tests {
            match self.names().filter(|name| test(name)).collect::<Vec<_>>()[..] {
                [] => {}
                [name] => return Ok(name),
                ref several => {
                    let players = several.iter().map(|&name| name.to_owned()).collect();
                    return Err(Refusal::AmbiguousName { name: typed.to_owned(), players });
                }
            }
        }
        Err(self.no_such_player(typed))
    }

    pub fn check(&self, entry: &Entry, rules: Rules) -> Result<(), Refusal> {
        let typed = rules == Rules::Typed;
        match entry {
            Entry::Roll(_) | Entry::ClearRobber => Ok(()),
            Entry::Join { name } => self.check_join(name, typed),
            Entry::Build { player, numbers } => {
                let seat = self.seat(player)?;
                let room = |number| usize::from(limits::HOLDINGS - seat.held(number));
                if typed && numbers.contains(&Total::SEVEN) {
                    Err(Refusal::HoldingOnSeven)
                } else if counted(numbers).any(|(number, times)| times > room(number)) {
                    Err(Refusal::TooManyHoldings)
                } else {
                    Ok(())
                }
            }
            Entry::Remove { player, numbers } => {
                let seat = self.seat(player)?;
                counted(numbers).try_for_each(|(number, times)| seat.must_hold(number, times))
            }
            &Entry::Block { ref player, number } => {
                let seat = self.seat(player)?;
                if typed && seat.blocked(number) == seat.held(number) {
                    seat.must_hold(number, 1)?;
                    return Err(Refusal::AlreadyBlocked { player: player.clone(), number });
                }
                Ok(())
            }
            Entry::MoveRobber { number, players } => {
                let mut needed = [0; limits::PLAYERS];
                players.iter().try_for_each(|name| {
                    let place = self.place(name).ok_or_else(|| self.no_such_player(name))?;
                    needed[place] += 1;
                    self.seats[place].must_hold(*number, needed[place])
                })
            }
            Entry::Steal { victim, thief } => {
                self.seat(victim)?;
                self.seat(thief)?;
                if typed && victim == thief {
                    Err(Refusal::SelfTheft(thief.clone()))
                } else {
                    Ok(())
                }
            }
            Entry::Discard { player, .. } => self.seat(player).map(drop),
        }
    }

    fn check_join(&self, name: &str, typed: bool) -> Result<(), Refusal> {
        let bad_length = name.is_empty() || name.chars().count() > limits::NAME_CHARS;
        Err(match () {
            () if bad_length || typed && name.contains(char::is_control) => Refusal::BadName,
            () if typed && looks_numeric(name) => Refusal::NumberAsName(name.to_owned()),
            () if self.place(name).is_some() => Refusal::NameTaken(name.to_owned()),
            () if self.started => Refusal::LateJoin(name.to_owned()),
            () if self.seats.len() == limits::PLAYERS => Refusal::TooManyPlayers,
            () => return Ok(()),
        })
    }

    /// Applies an entry that [`check`](Self::check) has passed.
    pub fn apply(&mut self, entry: &Entry) {
        match entry {
            Entry::Roll(_) => self.started = true,
            Entry::Join { name } => self.seats.push(Seat { name: name.clone(), ..Seat::default() }),
            Entry::Build { player, numbers } => {
                let seat = self.seat_mut(player);
                numbers.iter().for_each(|number| seat.holdings[number.index()] += 1);
            }
            Entry::Remove { player, numbers } => {
                let seat = self.seat_mut(player);
                for &number in numbers {
                    seat.holdings[number.index()] -= 1;
                    seat.blocks[number.index()] = seat.blocked(number).into();
                }
            }
            Entry::ClearRobber => self.send_robber(None),
            Entry::Block { player, number } => self.seat_mut(player).blocks[number.index()] += 1,
            Entry::MoveRobber { number, players } => {
                self.send_robber(Some(*number));
                players.iter().for_each(|name| self.seat_mut(name).blocks[number.index()] += 1);
            }
            Entry::Steal { .. } | Entry::Discard { .. } => {}
        }
    }

    fn send_robber(&mut self, number: Option<Total>) {
        self.seats.iter_mut().for_each(|seat| seat.blocks = [0; 11]);
        self.robber = number;
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|seat| seat.name.as_str())
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    /// The place of a player in an entry that was checked.
    pub fn known_place(&self, name: &str) -> usize {
        self.place(name).expect("an entry is checked before it is applied")
    }

    fn seat(&self, name: &str) -> Result<&Seat, Refusal> {
        self.place(name).map(|place| &self.seats[place]).ok_or_else(|| self.no_such_player(name))
    }

    fn seat_mut(&mut self, name: &str) -> &mut Seat {
        let place = self.known_place(name);
        &mut self.seats[place]
    }

    fn no_such_player(&self, name: &str) -> Refusal {
        let name = excerpt(name);
        let likeness = |known: &str| strsim::jaro(&known.to_lowercase(), &name.to_lowercase());
        let nearest = self.names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let nearest = nearest.filter(|known| likeness(known) > 0.75).map(str::to_owned);
        Refusal::NoSuchPlayer { players: self.names().map(str::to_owned).collect(), nearest, name }
    }
}

/// Each total, with how often it is among `numbers`.
fn counted(numbers: &[Total]) -> impl Iterator<Item = (Total, usize)> {
    let mut times = [0; 11];
    numbers.iter().for_each(|number| times[number.index()] += 1);
    Total::ALL.into_iter().zip(times)
}
