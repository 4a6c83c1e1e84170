//! `oddsmith import`: writes one game file from tables, and from a game that names them if there is one.
//!
//! It only decides which table goes where. The game file's own reader reads them.

mod draft;
mod inputs;

use std::path::PathBuf;

use miette::{IntoDiagnostic, miette};
use oddsmith_gamefile::{Problem, Problems, Span, to_pretty};
use oddsmith_slots::{Rules, Slot};
use serde_json::{Map, Value, json};

use crate::output::FileProblems;
use crate::{Registry, output, save};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    oddsmith import math.xlsx --out my-slot\n  \
    oddsmith import --strips reels.csv --paytable pays.csv --lines 20 --out my-slot\n  \
    oddsmith import my-slot --strips 'math.xlsx#Base reels' --out next.json\n\n\
    A TABLE is FILE, FILE#Sheet or FILE#Sheet!A1:F40.")]
pub struct Args {
    /// CSV or XLSX files to find the tables in, and at most one game (file or folder) to put them into
    #[arg(required_unless_present_any = ["strips", "counts"])]
    files: Vec<PathBuf>,
    /// The base game's reel strips, one column a reel
    #[arg(long, value_name = "TABLE", conflicts_with = "counts")]
    strips: Option<String>,
    /// The count of each symbol on each reel, to lay out strips from
    #[arg(long, value_name = "TABLE")]
    counts: Option<String>,
    /// The pays, in credits
    #[arg(long, value_name = "TABLE")]
    paytable: Option<String>,
    /// The paylines, or a number of built-in ones
    #[arg(long, value_name = "TABLE|N")]
    lines: Option<String>,
    /// The number that the paylines give the top row, where that cannot be told
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    top_row: Option<u32>,
    /// The height of the reels: one number, or one a reel [default: 3]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    rows: Vec<u32>,
    /// How a screen pays [default: lines, if there are paylines]
    #[arg(long, value_parser = ["lines", "ways", "clusters", "count"])]
    mechanic: Option<String>,
    /// The credits that a round costs [default: one a line]
    #[arg(long, value_name = "CREDITS")]
    cost: Option<serde_json::Number>,
    /// A wild symbol; may be repeated [default: the symbol named wild]
    #[arg(long, value_name = "SYMBOL")]
    wild: Vec<String>,
    /// A scatter symbol; may be repeated [default: the symbol named scatter]
    #[arg(long, value_name = "SYMBOL")]
    scatter: Vec<String>,
    /// Give this many free spins for three or more of the first scatter
    #[arg(long, value_name = "N")]
    free_spins: Option<u32>,
    /// The game file to write, or a folder for it
    #[arg(long, short, value_name = "FILE|DIR")]
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let file = save::new_game_file(&args.out, args.force)?;
    let inputs = inputs::Inputs::open(&args.files)?;
    let (root, mut used) = draft::build(&args, &inputs)?;
    let kind = registry.kind(Slot::KIND).ok_or_else(|| miette!("this program has no slots"))?;
    let intentions = root.get("intentions").map(|node| ("intentions".into(), node.to_json()));
    let (game, problems) = kind.read(&inputs.source, root);
    // What the import added has no line in the game's file to point at.
    let placed = |problem: &Problem| {
        let mut problem = problem.clone();
        problem.span = problem.span.filter(|&span| span != Span::default() && inputs.has_game);
        problem
    };
    let problems = Problems::new(inputs.source.clone(), problems.list().iter().map(placed).collect());
    let Some(game) = game else { return Err(FileProblems(problems).into()) };
    if !problems.list().is_empty() {
        output::note(format_args!("{}\n", problems.for_math()));
    }
    let mut fields: Map<String, Value> = serde_json::from_str(game.definition()).into_diagnostic()?;
    let mut definition: Map<String, Value> =
        oddsmith_slots::FIELDS.iter().filter_map(|&key| fields.shift_remove_entry(key)).collect();
    definition.extend(fields.into_iter().chain(intentions));
    save::replace(&file, to_pretty(&definition.into()).as_bytes())?;
    if args.json {
        return output::print_json(
            &json!({ "file": file.to_string_lossy(), "id": game.info().id, "tables": used }),
        );
    }
    let slot: Option<&Slot> = game.as_any().downcast_ref();
    used.extend(slot.and_then(|slot| slot.rules(None).ok()).map(describe));
    output::print(format_args!("{}\nWrote {1}. Next: oddsmith analyze {1}", used.join("\n"), file.display()))
}

fn describe(rules: &Rules) -> String {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let names = |has_role: fn(&&oddsmith_slots::Symbol) -> bool| {
        list(rules.symbols.iter().filter(has_role).map(|symbol| symbol.name.clone()).collect())
    };
    format!(
        "\n  Rows      {}\n  Stops     {}\n  Symbols   {}\n  Wilds     {}\n  Scatters  {}\n  Cost      {} credits\n",
        list(rules.rows.iter().map(u8::to_string).collect()),
        list(rules.reel_sets[0].strips.iter().map(|strip| strip.symbols().len().to_string()).collect()),
        names(|_| true),
        names(|symbol| symbol.wild.is_some()),
        names(|symbol| symbol.scatter_pays.is_some()),
        rules.cost,
    )
}
