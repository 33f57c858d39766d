//! The report as JSON and CSV.

use catan_tracker::{Player, Total};
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::{Judged, Season};
use crate::report::{Report, Sheet};

const GAME_COLUMNS: [&str; 4] = ["label", "rolls", "chi_square", "p_value"];
const PLAYER_COLUMNS: [&str; 15] = [
    "name",
    "owed",
    "produced",
    "blocked",
    "stole",
    "stolen",
    "received",
    "robbed",
    "discarded",
    "blessedness",
    "p_at_most",
    "p_at_least",
    "from_dice",
    "from_robber",
    "from_thieves",
];

pub fn json(season: &Season) -> Value {
    let mut json = json!({"games": null, "pooled": game(&season.pooled)});
    json["games"] = Value::Array(season.games.par_iter().map(game).collect());
    json
}

fn game(judged: &Judged) -> Value {
    let mut json = judged.dice.json();
    for total in Total::ALL {
        json["numbers"][total.index()]["drought"] = judged.game.drought(total).into();
    }
    json["players"] = judged.game.players().iter().map(player).collect();
    json["label"] = judged.label.as_deref().into();
    json
}

fn player(player: &Player) -> Value {
    let (tails, split) = (player.tails(), player.split());
    let victims = player.victims().map(|(victim, cards)| (victim.to_owned(), cards.into()));
    json!({
        "name": player.name(),
        "owed": player.owed(),
        "produced": player.produced(),
        "blocked": player.blocked(),
        "stole": player.stole(),
        "stolen": player.stolen(),
        "received": player.received(),
        "robbed": player.robbed(),
        "discarded": player.discarded(),
        "blessedness": player.blessedness(),
        "p_at_most": tails.at_most,
        "p_at_least": tails.at_least,
        "from_dice": split.dice,
        "from_robber": split.robber,
        "from_thieves": split.thieves,
        "stole_from": victims.collect::<Map<_, _>>(),
    })
}

/// A row for each player in each game, or one for a game without players. A season's rows follow.
pub fn sheet(season: &Season) -> Sheet {
    let count_columns = Total::ALL.map(|total| format!("count_{total}"));
    let numbered = season.games.iter().zip((1..).map(Value::from));
    let pooled = (season.games.len() > 1).then(|| (&season.pooled, "pooled".into()));
    let rows = numbered.chain(pooled).flat_map(|(judged, which)| {
        let game = game(judged);
        let mut rows = game["players"].as_array().cloned().unwrap_or_default();
        rows.resize(rows.len().max(1), json!({}));
        for row in &mut rows {
            row["game"] = which.clone();
            GAME_COLUMNS.into_iter().for_each(|key| row[key] = game[key].clone());
            count_columns
                .iter()
                .zip(judged.game.counts().0)
                .for_each(|(key, n)| row[key] = n.into());
        }
        rows
    });
    let columns = ["game"].into_iter().chain(GAME_COLUMNS).chain(PLAYER_COLUMNS);
    Sheet::new(columns.chain(count_columns.iter().map(String::as_str)), rows)
}
