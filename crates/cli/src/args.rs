//! The top of the command line. Each game's commands are in its own module.

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::action::Action;
use crate::console;

const WHERE_TO_START: &str = "\
Where to start:
  dicelab fish odds          is the fish game fair?
  dicelab fish fair          how to set it up so that it is
  dicelab race tournament    which strategy wins the race to 30?
  dicelab catan track        who is lucky at Catan tonight?

Example:
  dicelab fish odds --tiles 14";

/// Is this dice game fair, and what should I do? Exact odds, perfect play and fast simulation.
#[derive(Parser)]
#[command(name = "dicelab", bin_name = "dicelab", version, max_term_width = 100)]
#[command(after_help = WHERE_TO_START)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Catan: track a game, and learn who is lucky
    #[command(subcommand, after_help = "Example:\n  dicelab catan track")]
    Catan(crate::catan::Command),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(dicelab completions bash)")]
    Completions {
        /// The shell that will read them
        shell: Shell,
    },
}

impl Cli {
    pub fn action(self) -> Action {
        match self.command {
            None => Action::session(|| Ok(console::print(Self::command().render_help())?)),
            Some(Command::Catan(command)) => command.action(),
            Some(Command::Completions { shell }) => Action::session(move || {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "dicelab", &mut script);
                Ok(console::print(String::from_utf8_lossy(&script))?)
            }),
        }
    }
}
